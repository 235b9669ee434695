"""Clearing what the broker retains of someone who is forgotten. It needs no `watch`, and disturbs none."""

import json
import secrets

from streamproc.config.connections import Mqtt
from streamproc.outputs.notifiers.mqtt.broker import connected
from streamproc.outputs.notifiers.mqtt.topics import Topics


def clear_retained(mqtt: Mqtt, enrolled: set[str]) -> int:
    """Clear every camera's picture, and all that names anyone but the `enrolled`. Counts the messages.

    Going by who remains also reaches the names that someone had before a rename or a merge.

    Raises:
        BrokerError: Some may be left. The next `watch` clears them.
    """
    topics, token = Topics(mqtt), secrets.token_hex(4)
    marker = f"{topics.root}/clearing/{token}"
    with connected(mqtt, f"{topics.node}-{token}") as broker:
        # MQTT does not say when all retained messages have come, but one of our own comes back after them.
        broker.subscribe([*topics.filters(), marker])
        broker.publish(marker, b"")
        broker.serve_until(lambda: marker in broker.echoed)
        theirs = [
            topic
            for topic, payload in broker.retained.items()
            if topics.is_picture(topic) or not enrolled.issuperset(_names_in(payload))
        ]
        for topic in theirs:
            broker.retain(topic, b"")
    return len(theirs)


def _names_in(payload: bytes) -> list[str]:
    try:
        message = json.loads(payload)
    except ValueError:
        return []
    match message:
        case {"person": str(name)} | {"device": {"model": "Person", "name": str(name)}}:
            return [name]
        case {"people": list(names)}:
            return [str(name) for name in names]
    return []
