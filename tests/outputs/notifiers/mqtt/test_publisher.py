import json
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from streamproc.events import Event
from streamproc.settings import connections as settings
from tests.outputs.notifiers.support import (
    PICTURE,
    Mosquitto,
    count,
    events_in,
    make_certificate,
    notifying,
    online,
    store_visit,
    visit,
)
from tests.programs import program, wait_for

STATUS, DOOR = "streamproc/status", "streamproc/camera/door"


@contextmanager
def publishing(library, broker, **mqtt):
    with notifying(library, mqtt={"url": broker.url, **mqtt}) as notify:
        notify(online())
        broker.says(f"{DOOR}/status", b"online")
        yield notify


def test_a_visit_gives_events_a_picture_presence_and_last_seen(indexed, broker):
    started, named, ended = visit("Grace", start=1_700_000_000)
    stranger = visit()
    with broker.subscriber() as messages, publishing(indexed, broker) as notify:
        broker.holds("streamproc/person/Grace", camera=None, timestamp=None)
        notify(started, named, *stranger[:2])
        broker.holds(f"{DOOR}/present", people=["Grace"], strangers=1, summary="Grace, 1 stranger")
        notify(ended, stranger[2])
        broker.holds(f"{DOOR}/present", people=[], strangers=0, summary="nobody")
        broker.holds("streamproc/person/Grace", camera="door", timestamp="2023-11-14T22:13:24+00:00")
        wait_for(lambda: len(events_in(messages)) == 7)
    events = events_in(messages)
    assert [event["event_type"] for event in events] == "online started named started stranger ended ended".split()
    assert (events[2]["person"], events[2]["visit"]) == ("Grace", named.visit)
    order = [message.topic.rpartition("/")[2] for message in messages if message.topic.endswith(("/event", "/picture"))]
    assert order[:4] == ["event", "event", "picture", "event"]
    retained = broker.retained()
    assert retained[f"{DOOR}/picture"] == PICTURE
    assert f"{DOOR}/event" not in retained


def test_availability_follows_the_camera_and_the_watch(indexed, broker):
    with publishing(indexed, broker) as notify:
        broker.says(STATUS, b"online")
        notify(Event("offline", time.time(), "door", problem="it froze"))
        broker.says(f"{DOOR}/status", b"offline")
        notify(online(), *visit("Grace")[:2])
        broker.holds(f"{DOOR}/present", people=["Grace"])
    retained = broker.retained()
    assert retained[STATUS] == retained[f"{DOOR}/status"] == b"offline"
    assert json.loads(retained[f"{DOOR}/present"])["people"] == []


def test_a_problem_that_is_not_utf8_is_published(library, broker):
    with broker.subscriber() as messages, publishing(library, broker) as notify:
        notify(Event("offline", time.time(), "door", problem="caf\udce9.mp4 is gone"))
        wait_for(lambda: len(events_in(messages)) == 2)
    assert events_in(messages)[1]["problem"] == "caf\udce9.mp4 is gone"


def test_a_stranger_who_gets_a_new_name_is_one_person(indexed, broker):
    with publishing(indexed, broker) as notify:
        notify(*visit(key="one")[:2])
        broker.holds(f"{DOOR}/present", strangers=1)
        indexed.rename("Grace", "Ada")
        notify(visit("Ada", key="one")[1])
        broker.holds(f"{DOOR}/present", people=["Ada"], strangers=0)


def test_last_seen_and_remote_cameras_come_from_the_library(indexed, broker):
    store_visit(indexed, "Grace", "later", 1_700_000_600, "yard")
    store_visit(indexed, "Grace", "earlier", 1_700_000_000, "gate")
    with publishing(indexed, broker):
        broker.holds("streamproc/person/Grace", camera="yard", timestamp="2023-11-14T22:23:20+00:00")
        broker.holds("streamproc/person/Eileen", camera=None)
        broker.says("streamproc/camera/yard/status", b"offline")


def test_the_cooldown_quiets_events_but_not_presence(indexed, broker):
    with (
        broker.subscriber() as messages,
        publishing(indexed, broker, cooldown=60, events=["named", "online"]) as notify,
    ):
        notify(*visit("Grace"), *visit("Grace")[:2], *visit("Eileen")[:2], online())
        broker.holds(f"{DOOR}/present", people=["Eileen", "Grace"])
        wait_for(lambda: len(events_in(messages)) >= 4)
    assert [event["person"] for event in events_in(messages)] == [None, "Grace", "Eileen", None]


def test_what_the_filters_leave_out_never_reaches_the_broker(indexed, broker):
    filters = {"people": ["Eileen"], "cameras": ["door"], "pictures": False, "discovery": "off"}
    with broker.subscriber() as messages, publishing(indexed, broker, **filters) as notify:
        notify(online("yard"), *visit("Eileen", "yard"), *visit("Grace")[:2], *visit()[:2], *visit("Eileen")[:2])
        broker.holds(f"{DOOR}/present", people=["Eileen"], strangers=0)
        wait_for(lambda: len(events_in(messages)) == 3)
    everything = b" ".join(message.topic.encode() + message.payload for message in messages)
    assert not [word for word in (b"Grace", b"yard", b"picture", b"homeassistant") if word in everything]


def test_a_broker_that_starts_late_or_restarts_empty_gets_the_state_again(indexed, tmp_path, caplog):
    broker, before = Mosquitto(tmp_path), count("mqtt", "delivered")
    with notifying(indexed, mqtt={"url": broker.url}) as notify:
        notify(online(), *visit("Grace")[:2])
        wait_for(lambda: "refuses connections" in caplog.text)
        with broker:
            wait_for(lambda: count("mqtt", "delivered") == before + 3)
            first = broker.retained()
        with broker:
            wait_for(lambda: broker.retained() == first)
    assert (first[STATUS], first[f"{DOOR}/picture"]) == (b"online", PICTURE)
    assert json.loads(first[f"{DOOR}/present"])["people"] == ["Grace"]


def test_a_frozen_broker_holds_nobody_up_and_stale_events_are_dropped(indexed, broker, monkeypatch):
    before = count("mqtt", "dropped")
    with publishing(indexed, broker) as notify:
        with monkeypatch.context() as patch:
            broker.process.send_signal(signal.SIGSTOP)
            patch.setattr(settings, "BROKER_TIMEOUT_S", 0.2)
            patch.setattr(settings, "STALE_EVENT_S", 0.1)
            notify(*visit("Grace")[:2])
            wait_for(lambda: count("mqtt", "dropped") >= before + 2)
        broker.process.send_signal(signal.SIGCONT)
        broker.holds(f"{DOOR}/present", people=["Grace"])


@pytest.fixture
def guarded(tmp_path):
    """Over TLS, for the user `ada`. Gives the broker, and a section that lacks the password."""
    certificate, key = make_certificate(tmp_path)
    subprocess.run([program("mosquitto_passwd"), "-c", "-b", tmp_path / "users", "ada", "p@:/#%41"], check=True)
    with Mosquitto(tmp_path, f"password_file {tmp_path}/users", f"certfile {certificate}", f"keyfile {key}") as broker:
        yield broker, {"url": f"mqtts://ada@127.0.0.1:{broker.guarded_port}", "certificate": certificate}


def test_tls_with_a_password_as_it_is_typed(library, guarded):
    broker, mqtt = guarded
    with notifying(library, mqtt=mqtt | {"url": mqtt["url"].replace("ada", "ada:p@:/#%41")}):
        broker.says(STATUS, b"online")


@pytest.mark.parametrize(
    ("change", "told"), [({}, "Check `user` and `password`"), ({"certificate": None}, "certificate is not trusted")]
)
def test_a_refusal_is_explained_without_the_password(library, guarded, caplog, change, told):
    broker, mqtt = guarded
    with notifying(library, mqtt=mqtt | {"password": "hunter2"} | change):
        wait_for(lambda: told in caplog.text, lambda: caplog.text)
    assert "hunter2" not in caplog.text
    assert broker.retained() == {}
