"""The names of our topics. docs/connections.md lists what each holds."""

import hashlib
import re
from typing import Literal
from urllib.parse import quote

from streamproc.config.connections import Mqtt

CameraTopic = Literal["status", "event", "present", "picture"]


class Topics:
    def __init__(self, mqtt: Mqtt) -> None:
        self.root, self.discovery = mqtt.topic, mqtt.discovery
        self.node = mqtt.topic.replace("/", "_")
        """Tells this watch from others on the broker, and in Home Assistant."""
        self.status = f"{self.root}/status"

    def camera(self, name: str, topic: CameraTopic) -> str:
        return f"{self.root}/camera/{_level(name)}/{topic}"

    def person(self, name: str) -> str:
        return f"{self.root}/person/{_level(name)}"

    def entity(self, component: str, object_id: str) -> str:
        return f"{self.discovery}/{component}/{self.node}/{object_id}/config"

    def is_picture(self, topic: str) -> bool:
        return topic.startswith(f"{self.root}/camera/") and topic.endswith("/picture")

    def filters(self) -> list[str]:
        """They match all that we retain, but `status`."""
        states = [f"{self.root}/camera/+/+", f"{self.root}/person/+"]
        return [*states, self.entity("+", "+")] if self.discovery else states


def device_id(kind: Literal["camera", "person"], name: str) -> str:
    """Discovery allows ASCII alone in its topics."""
    return f"{kind}_{hashlib.sha256(name.encode()).hexdigest()[:16]}"


def _level(name: str) -> str:
    """One level, with no wildcard and nothing that a broker refuses. Percent-decoding gives the name back."""
    return re.sub(r"[^\w.-]", lambda sign: quote(sign[0], safe=""), name)
