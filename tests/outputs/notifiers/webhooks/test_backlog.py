import sqlite3
import time
from base64 import b64decode

import pytest

from streamproc.library import outbox
from streamproc.library.database import open_library
from streamproc.settings import connections as settings
from tests.outputs.notifiers.support import PICTURE, SECRET, count, notifying, online, store_visit, stored, visit
from tests.programs import wait_for


def library_bytes(library):
    return b"".join(path.read_bytes() for path in library.folder.glob("library.db*"))


def test_the_outbox_survives_a_restart_and_holds_no_address_or_secret(library, endpoint):
    receiver, other = endpoint(), endpoint().listen()
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(*visit())
    assert stored(library) == 3
    for secret in (b"t0ken", b"127.0.0.1", SECRET[6:].encode(), b64decode(SECRET[6:])):
        assert secret not in library_bytes(library)
    with notifying(library, webhooks=[other.hook, receiver.listen().hook]):
        assert [data["event"] for data in receiver.taken(3)] == ["started", "stranger", "ended"]
    assert (stored(library), len(receiver.requests), other.requests) == (0, 3, [])


def test_events_are_sent_once_while_the_library_is_locked(indexed, endpoint):
    receiver = endpoint()
    with notifying(indexed, webhooks=[receiver.hook]) as notify:
        notify(online("before"))
        wait_for(lambda: stored(indexed))
        with open_library(indexed.folder) as db, db.writing():
            notify(online("during"))
            receiver.listen().taken(2)
            notify(online("later"))
            receiver.taken(3)
    assert [data["camera"] for data in receiver.taken(3)] == ["before", "during", "later"]
    assert stored(indexed) == 0


def test_with_a_full_disk_events_wait_in_memory_within_a_bound(library, endpoint, monkeypatch, caplog):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(settings, "WAITING_EVENTS", 2)
    receiver, before = endpoint(), count("webhooks.1", "dropped")
    with notifying(library, webhooks=[receiver.hook]) as notify:
        with monkeypatch.context() as patch:
            patch.setattr(outbox, "add", full)
            notify(*map(online, "abc"))
            wait_for(lambda: "disk is full" in caplog.text)
        wait_for(lambda: stored(library) == 2)
    with notifying(library, webhooks=[receiver.listen().hook]):
        assert [data["camera"] for data in receiver.taken(2)] == ["b", "c"]
    assert count("webhooks.1", "dropped") == before + 1


@pytest.mark.parametrize(("limit", "value"), [("OUTBOX_DELIVERIES", 2), ("OUTBOX_BYTES", 800)])
def test_past_a_limit_the_oldest_are_dropped_and_counted(library, endpoint, monkeypatch, limit, value):
    monkeypatch.setattr(settings, limit, value)
    receiver, before = endpoint(), count("webhooks.1", "dropped")
    with notifying(library, webhooks=[receiver.hook]) as notify:
        notify(*map(online, "abcde"))
    with notifying(library, webhooks=[receiver.listen().hook]):
        assert [data["camera"] for data in receiver.taken(2)] == ["d", "e"]
    assert count("webhooks.1", "dropped") == before + 3


def test_old_deliveries_are_never_sent_and_those_of_a_former_receiver_go(library, endpoint):
    receiver, former = endpoint(), endpoint()
    with notifying(library, webhooks=[receiver.hook, former.hook]) as notify:
        notify(online("old"), online("new"))
    with open_library(library.folder) as db:
        db.execute("UPDATE deliveries SET created = created - 4 * 86400 WHERE body LIKE '%old%'")
    with notifying(library, webhooks=[receiver.listen().hook]):
        assert [data["camera"] for data in receiver.taken(1)] == ["new"]
    assert stored(library) == 2
    with open_library(library.folder) as db:
        outbox.drop_abandoned(db)
    assert stored(library) == 1


def test_forget_erases_their_deliveries_and_every_waiting_picture(indexed, endpoint):
    receiver = endpoint()
    store_visit(indexed, "Grace", "taken for a stranger", time.time())
    with notifying(indexed, webhooks=[receiver.hook | {"pictures": True}]) as notify:
        notify(*visit("Grace"), *visit(key="taken for a stranger"), *visit("Eileen", key="other"))
        wait_for(lambda: stored(indexed) == 9)
        assert PICTURE in library_bytes(indexed)
        indexed.forget("Grace")
        assert b"Grace" not in library_bytes(indexed) and PICTURE not in library_bytes(indexed)
        assert [(data["visit"], data["picture"]) for data in receiver.listen().taken(3)] == [("other", None)] * 3


def test_events_that_come_after_forget_leave_them_out(indexed, endpoint):
    receiver, start = endpoint().listen(), time.time() - 4
    store_visit(indexed, "Grace", "hers", start + 4)
    indexed.forget("Grace")
    with notifying(indexed, webhooks=[receiver.hook | {"pictures": True}]) as notify:
        notify(visit("Grace")[1], *visit(key="hers", start=start))
        notify(visit("Eileen", start=start)[1], visit("Eileen", start=start + 60)[1])
    taken = [(data["person"], bool(data["picture"])) for data in receiver.taken(2)]
    assert taken == [("Eileen", False), ("Eileen", True)]


def test_a_merge_loses_no_delivery(indexed, endpoint):
    with notifying(indexed, webhooks=[endpoint().hook]) as notify:
        notify(*visit("Grace"))
    indexed.merge("Grace", "Eileen")
    assert stored(indexed) == 3
