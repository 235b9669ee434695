import json

import pytest

from streamproc.config.connections import Mqtt
from streamproc.library.database import open_library
from streamproc.outputs.notifiers.mqtt.broker import BrokerError, connected
from streamproc.outputs.notifiers.mqtt.clearing import clear_retained
from tests.outputs.notifiers.support import PICTURE, count, notifying, online, visit
from tests.programs import wait_for

DOOR = "streamproc/camera/door"
CHANGES = {
    "forget": lambda library: library.forget("Grace"),
    "merge": lambda library: library.merge("Grace", "Eileen"),
    "rename": lambda library: library.rename("Grace", "Ada"),
}


def show_grace(notify, broker):
    notify(online(), *visit("Grace")[:2])
    broker.says(f"{DOOR}/picture", PICTURE)
    assert len(broker.mentions("Grace")) == 4


@pytest.mark.parametrize("change", CHANGES)
def test_a_running_watch_clears_a_name_that_is_gone(indexed, broker, change):
    with notifying(indexed, mqtt={"url": broker.url}) as notify:
        show_grace(notify, broker)
        CHANGES[change](indexed)
        wait_for(lambda: not broker.mentions("Grace"))
        broker.says(f"{DOOR}/picture", None if change == "forget" else PICTURE)
        broker.holds(f"{DOOR}/present", people=["Ada"] if change == "rename" else [])
        assert broker.mentions("Eileen")


@pytest.mark.parametrize("change", CHANGES)
def test_a_later_watch_clears_it(indexed, broker, change):
    with notifying(indexed, mqtt={"url": broker.url}) as notify:
        show_grace(notify, broker)
    CHANGES[change](indexed)
    with notifying(indexed, mqtt={"url": broker.url}):
        wait_for(lambda: not broker.mentions("Grace"))
        broker.says(f"{DOOR}/picture", None)
    assert broker.mentions("Eileen")


def test_a_large_household_is_cleared_whole(indexed, broker):
    with open_library(indexed.folder) as db, db.writing():
        db.executemany("INSERT INTO people (name, key) VALUES (?1, ?1)", [[f"guest{n}"] for n in range(500)])
    with notifying(indexed, mqtt={"url": broker.url}):
        broker.says("streamproc/status", b"online")
    assert clear_retained(Mqtt(url=broker.url), {"Grace", "Eileen"}) == 3 * 500
    assert not broker.mentions("guest")


def test_events_that_waited_for_the_broker_leave_out_the_forgotten(indexed, broker):
    broker.kill()
    before = count("mqtt", "delivered")
    with notifying(indexed, mqtt={"url": broker.url, "events": ["named"]}) as notify:
        notify(*visit("Grace"), *visit("Eileen", "yard"))
        indexed.forget("Grace")
        broker.start()
        wait_for(lambda: count("mqtt", "delivered") > before)
    assert count("mqtt", "delivered") == before + 1
    assert f"{DOOR}/picture" not in broker.retained()


def test_forget_clears_what_a_crash_left_and_nothing_of_others(indexed, broker):
    mqtt = Mqtt(url=broker.url)
    indexed.rename("Eileen", "picture")
    with notifying(indexed, mqtt={"url": broker.url}) as notify:
        show_grace(notify, broker)
    others = {"streamproc/garage/person/Grace": b"kept", "homeassistant/sensor/other/Grace/config": b"kept"}
    with connected(mqtt, "test") as client:
        for topic, payload in {**others, f"{DOOR}/present": json.dumps({"people": ["Grace"]}).encode()}.items():
            client.retain(topic, payload)
    before = broker.retained()
    indexed.forget("Grace", config={"mqtt": {"url": broker.url}})
    assert set(broker.mentions("Grace")) == set(others)
    assert f"{DOOR}/picture" not in (after := broker.retained())
    assert len(after) == len(before) - 5


def test_clearing_says_when_the_broker_is_away(broker):
    broker.kill()
    with pytest.raises(BrokerError, match="refuses connections"):
        clear_retained(Mqtt(url=broker.url), set())
