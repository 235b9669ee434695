import logging
import threading
from base64 import b64decode, b64encode
from datetime import datetime

import pytest
from standardwebhooks import WebhookVerificationError

from streamproc.settings import connections as settings
from tests.outputs.notifiers.support import AWKWARD, PICTURE, SECRET, count, make_certificate, notifying, online, visit
from tests.programs import wait_for

NEW_SECRET = "whsec_" + b64encode(bytes(range(32))).decode()


def kinds(taken):
    return [data["event"] for data in taken]


def test_events_arrive_in_order_as_standard_webhooks(library, endpoint):
    receiver, before = endpoint().listen(), count("webhooks.1", "delivered")
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(online(), *visit(AWKWARD, start=1_700_000_000))
    bodies = [request.verified() for request in receiver.requests]
    types = ["camera.online", "appearance.started", "appearance.named", "appearance.ended"]
    assert [body["type"] for body in bodies] == types
    assert datetime.fromisoformat(bodies[3]["timestamp"]).timestamp() == 1_700_000_009
    assert (bodies[2]["data"]["person"], bodies[2]["data"]["picture"]) == (AWKWARD, None)
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 4
    assert count("webhooks.1", "delivered") == before + 4
    with pytest.raises(WebhookVerificationError):
        receiver.requests[0].verified(NEW_SECRET)


def test_two_secrets_a_login_and_a_picture(library, endpoint):
    receiver = endpoint().listen()
    url = receiver.url.replace("//", "//ada:p%40ss@")
    with notifying(library, webhooks=[{"url": url, "secret": [NEW_SECRET, SECRET], "pictures": True}]) as notify:
        notify(*visit())
    request = receiver.requests[1]
    assert request.verified(NEW_SECRET) == request.verified(SECRET)
    assert b64decode(request.verified()["data"]["picture"]) == PICTURE
    assert b64decode(request.headers["authorization"].removeprefix("Basic ")) == b"ada:p@ss"


def test_each_entry_has_its_own_filters(library, endpoint):
    receiver = endpoint().listen()
    hooks = [receiver.hook | {"events": ["stranger"]}, receiver.hook | {"people": ["Ada"], "events": ["ended"]}]
    with notifying(library, webhooks=hooks) as notify:
        notify(*visit("Grace"), *visit("Ada"), *visit())
    assert sorted((data["event"], data["person"]) for data in receiver.taken(2)) == [
        ("ended", "Ada"),
        ("stranger", None),
    ]


@pytest.mark.parametrize("status", [302, 401, 429, 500, 503])
def test_a_failure_is_retried_under_the_same_id(library, endpoint, status):
    answers = iter([(status, {"location": "/elsewhere"})] * 2 + [200])
    receiver = endpoint(lambda body: next(answers)).listen()
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(online())
        receiver.taken(1)
    assert [request.status for request in receiver.requests] == [status, status, 200]
    assert len({(request.headers["webhook-id"], request.content) for request in receiver.requests}) == 1


@pytest.mark.parametrize(
    ("answer", "waits"), [(500, "DELIVERY_RETRY_S"), (503, "RECEIVER_RETRY_S"), ((429, {"retry-after": "900"}), None)]
)
def test_the_next_attempt_waits_its_time(library, endpoint, monkeypatch, answer, waits):
    if waits:
        monkeypatch.setattr(settings, waits, [0.01, 900])
    receiver, before = endpoint(lambda body: answer).listen(), count("webhooks.1", "failed")
    attempts = 2 if waits else 1
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(online())
        wait_for(lambda: count("webhooks.1", "failed") == before + attempts)
    assert len(receiver.requests) == attempts


def test_an_event_that_is_always_refused_holds_up_no_other(library, endpoint):
    receiver = endpoint(lambda body: 400 if body["type"] == "camera.online" else 200).listen()
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(online(), *visit())
        assert kinds(receiver.taken(3)) == ["started", "stranger", "ended"]


def test_a_receiver_that_comes_back_gets_everything_in_order(library, endpoint, caplog):
    caplog.set_level(logging.DEBUG)
    receiver, before = endpoint(), count("webhooks.1", "failed")
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(online(), *visit())
        wait_for(lambda: count("webhooks.1", "failed") >= before + 3)
        assert kinds(receiver.listen().taken(4)) == ["online", "started", "stranger", "ended"]
    assert [record.message for record in caplog.records if record.name == "streamproc"] == [
        "webhooks.1: the receiver is out of reach: it refuses connections; check that it runs, and the port.",
        "webhooks.1 works again.",
    ]
    assert "t0ken" not in caplog.text


def test_a_receiver_that_hangs_holds_up_neither_the_caller_nor_another(library, endpoint, monkeypatch):
    monkeypatch.setattr(settings, "REQUEST_TIMEOUT_S", 900)
    monkeypatch.setattr(settings, "FAREWELL_S", 0.1)
    released = threading.Event()
    hung, sound = endpoint(lambda body: released.wait() and 200).listen(), endpoint().listen()
    try:
        with notifying(library, webhooks=[hung.hook, sound.hook]) as notify:
            notify(*visit())
            assert len(sound.taken(3)) == 3
        assert hung.requests == []
    finally:
        released.set()


def test_gone_ends_the_deliveries(library, endpoint, caplog):
    receiver, before = endpoint(lambda body: 410).listen(), count("webhooks.1", "dropped")
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(online())
        wait_for(lambda: count("webhooks.1", "dropped") == before + 1)
        notify(*visit())
    assert len(receiver.requests) == 1
    assert "gets nothing more" in caplog.text


def test_https_needs_a_trusted_certificate(library, endpoint, tmp_path, caplog):
    receiver = endpoint(certificate=(certificate := make_certificate(tmp_path))).listen()
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(online())
        wait_for(lambda: "certificate is not trusted" in caplog.text)
    assert receiver.requests == []
    with notifying(library, webhooks=[receiver.hook | {"certificate": certificate[0]}]):
        assert kinds(receiver.taken(1)) == ["online"]
