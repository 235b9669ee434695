import json
from pathlib import Path

import jinja2
import yaml
from paho.mqtt.client import topic_matches_sub

from tests.outputs.notifiers.support import AWKWARD, PICTURE, events_in, notifying, online, visit
from tests.programs import wait_for

AUTOMATION = Path(__file__).parents[4] / "config" / "home-assistant-stranger.yaml"


def entities(retained):
    """By their device's name and their own."""
    configs = [json.loads(payload) for topic, payload in retained.items() if topic.startswith("homeassistant/")]
    assert len({config["unique_id"] for config in configs}) == len(configs)
    return {(config["device"]["name"], config["name"]): config for config in configs}


def state(entity, retained):
    values = {"value_json": json.loads(payload)} if (payload := retained.get(entity["state_topic"])) else {}
    return jinja2.Template(entity["value_template"], undefined=jinja2.StrictUndefined).render(values)


def test_the_entities_show_the_state_and_a_name_stays_text(indexed, broker):
    indexed.rename("Grace", AWKWARD)
    with broker.subscriber() as messages, notifying(indexed, mqtt={"url": broker.url}) as notify:
        notify(online("front door"), *visit(AWKWARD, "front door", start=1_700_000_000)[:2])
        wait_for(lambda: len(events_in(messages)) == 3)
        found = entities(retained := broker.retained())
    assert {key: state(entity, retained) for key, entity in found.items() if "value_template" in entity} == {
        ("front door", "Present"): AWKWARD,
        (AWKWARD, "Last seen"): "2023-11-14T22:13:21+00:00",
        (AWKWARD, "Last camera"): "front door",
        ("Eileen", "Last seen"): "None",
        ("Eileen", "Last camera"): "None",
    }
    assert state(found["front door", "Present"], {}) == "None"
    assert retained[found["front door", "Picture"]["image_topic"]] == PICTURE
    event = found["front door", "Event"]
    heard = {json.loads(message.payload)["event_type"] for message in messages if message.topic == event["state_topic"]}
    assert {"online", "started", "named"} == heard <= set(event["event_types"])
    assert {retained[one["topic"]] for entity in found.values() for one in entity["availability"]} == {b"online"}


def test_the_automation_fires_for_a_stranger_alone(indexed, broker):
    automation = yaml.safe_load(AUTOMATION.read_text())[0]
    (trigger,), (action,) = automation["triggers"], automation["actions"]
    with broker.subscriber() as messages, notifying(indexed, mqtt={"url": broker.url}) as notify:
        notify(*visit("Grace", "yard"), *visit(camera="door"))
        wait_for(lambda: len(events_in(messages)) == 6)
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined)
    environment.filters["slugify"] = str.lower
    heard = [json.loads(message.payload) for message in messages if topic_matches_sub(trigger["topic"], message.topic)]
    value = environment.from_string(trigger["value_template"])
    (fired,) = [event for event in heard if value.render(value_json=event) == trigger["payload"]]
    image = environment.from_string(action["data"]["data"]["image"]).render(trigger={"payload_json": fired})
    assert image == "/api/image_proxy/image.door_picture"
    assert ("door", "Picture") in entities(broker.retained())
