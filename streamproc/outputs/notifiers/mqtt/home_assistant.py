"""Home Assistant's discovery messages, by topic. Its templates are constants, so no name is ever part of one."""

import json
from typing import get_args

from streamproc.events import EventKind
from streamproc.outputs.notifiers.mqtt.topics import Topics, device_id

_Entities = dict[tuple[str, str], dict[str, object]]
"""The options of each, by its component and name."""


def camera_entities(topics: Topics, camera: str, with_picture: bool) -> dict[str, bytes]:
    present = topics.camera(camera, "present")
    entities: _Entities = {
        ("event", "Event"): {"state_topic": topics.camera(camera, "event"), "event_types": get_args(EventKind)},
        ("sensor", "Present"): {
            "state_topic": present,
            # A state holds 255 characters at most.
            "value_template": _template("summary[:255]"),
            "json_attributes_topic": present,
            "icon": "mdi:account-eye",
            "availability": [{"topic": topics.status}, {"topic": topics.camera(camera, "status")}],
            "availability_mode": "all",
        },
    }
    if with_picture:
        entities["image", "Picture"] = {"image_topic": topics.camera(camera, "picture"), "content_type": "image/jpeg"}
    return _messages(topics, device_id("camera", camera), {"name": camera, "model": "Camera"}, entities)


def person_entities(topics: Topics, name: str) -> dict[str, bytes]:
    state = {"state_topic": topics.person(name)}
    entities: _Entities = {
        ("sensor", "Last seen"): {**state, "value_template": _template("timestamp"), "device_class": "timestamp"},
        ("sensor", "Last camera"): {**state, "value_template": _template("camera"), "icon": "mdi:cctv"},
    }
    return _messages(topics, device_id("person", name), {"name": name, "model": "Person"}, entities)


def _template(field: str) -> str:
    """A cleared message is no JSON. `None` makes a sensor unknown."""
    return f"{{{{ value_json.{field} if value_json is defined else None }}}}"


def _messages(topics: Topics, device: str, described: dict[str, str], entities: _Entities) -> dict[str, bytes]:
    messages = {}
    for (component, name), options in entities.items():
        object_id = f"{device}_{name.lower().replace(' ', '_')}"
        common = {
            "name": name,
            "unique_id": f"{topics.node}_{object_id}",
            "device": {"identifiers": [f"{topics.node}_{device}"], "manufacturer": "streamproc", **described},
            "origin": {"name": "streamproc"},
            "availability": [{"topic": topics.status}],
            "qos": 1,
        }
        messages[topics.entity(component, object_id)] = json.dumps(common | options).encode()
    return messages
