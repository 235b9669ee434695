"""Every message that the broker should retain, as things stand. Whatever else it holds of ours is cleared."""

import json
import time
from collections.abc import Iterable
from datetime import UTC, datetime

from streamproc.config.connections import Mqtt
from streamproc.events import Event
from streamproc.library import roster
from streamproc.library.database import Database
from streamproc.library.roster import LastSeen, Roster
from streamproc.outputs.notifiers.mqtt.home_assistant import camera_entities, person_entities
from streamproc.outputs.notifiers.mqtt.presence import Presence
from streamproc.outputs.notifiers.mqtt.topics import Topics
from streamproc.outputs.notifiers.selection import Selection
from streamproc.settings import connections as settings
from streamproc.wording import counted


class Board:
    def __init__(self, mqtt: Mqtt, selection: Selection, cameras: Iterable[str]) -> None:
        self._topics, self._with_pictures = Topics(mqtt), mqtt.pictures
        self._presence = Presence(selection, cameras)
        self._roster: Roster | None = None
        self._read_at = 0.0
        self._pictures: dict[str, tuple[float, bytes]] = {}
        self._entities: dict[str, bytes] | None = None
        self._messages: dict[str, bytes] | None = None

    def read(self, db: Database) -> None:
        """Cheap unless the people have changed, or it is time to read where they were last seen."""
        current, now = roster.read(db), time.monotonic()
        if current == self._roster and now - self._read_at < settings.LAST_SEEN_S:
            return
        self._presence.read(db, current.names)
        # Anyone may be in any picture, so none outlasts a `forget`.
        was_forgetting = self._roster is not None and current.forgettings != self._roster.forgettings
        oldest = now if was_forgetting else now - settings.PICTURE_DAYS * 86_400
        self._pictures = {topic: picture for topic, picture in self._pictures.items() if picture[0] > oldest}
        self._roster, self._read_at = current, now
        self._entities = self._messages = None

    def note(self, event: Event) -> None:
        cameras = len(self._presence.online)
        self._presence.note(event)
        self._messages = None
        if len(self._presence.online) != cameras:
            self._entities = None

    def show(self, topic: str, picture: bytes) -> None:
        self._pictures[topic] = time.monotonic(), picture
        self._messages = None

    def close(self) -> None:
        """Nothing is watched from now on, so nobody is present."""
        self._presence.online = dict.fromkeys(self._presence.online, False)
        self._messages = None

    def messages(self) -> dict[str, bytes]:
        """By topic, an entity before its state."""
        if self._entities is None:
            self._entities = self._describe() if self._topics.discovery else {}
        if self._messages is None:
            pictures = {topic: picture for topic, (_, picture) in self._pictures.items()}
            self._messages = self._entities | self._states() | pictures
        return self._messages

    def _describe(self) -> dict[str, bytes]:
        entities: dict[str, bytes] = {}
        for camera in self._presence.online:
            entities |= camera_entities(self._topics, camera, self._with_pictures)
        for name in self._presence.names.values():
            entities |= person_entities(self._topics, name)
        return entities

    def _states(self) -> dict[str, bytes]:
        states = {}
        for camera, (names, strangers) in self._presence.present().items():
            states[self._topics.camera(camera, "present")] = _present(names, strangers)
            states[self._topics.camera(camera, "status")] = b"online" if self._presence.online[camera] else b"offline"
        for name, seen in self._presence.last_seen().items():
            states[self._topics.person(name)] = _last_seen(name, seen)
        return states


def as_json(**fields: object) -> bytes:
    # A file's name in a camera's problem need not be UTF-8.
    return json.dumps(fields, ensure_ascii=False).encode(errors="backslashreplace")


def _present(names: list[str], strangers: int) -> bytes:
    others = [counted(strangers, "stranger")] if strangers else []
    return as_json(people=names, strangers=strangers, summary=", ".join(names + others) or "nobody")


def _last_seen(name: str, seen: LastSeen | None) -> bytes:
    if seen is None:
        return as_json(person=name, camera=None, timestamp=None)
    timestamp = datetime.fromtimestamp(seen.time, UTC).isoformat(timespec="seconds")
    return as_json(person=name, camera=seen.camera, timestamp=timestamp)
