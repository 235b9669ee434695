"""Messages that wait for something, within a bound."""

import threading
from dataclasses import dataclass
from typing import Generic, TypeVar

from streamproc import metrics
from streamproc.notices import Trouble
from streamproc.pipeline.live.messages import Pulse, Report
from streamproc.settings import live

Note = TypeVar("Note")


@dataclass
class Held(Generic[Note]):
    message: Report | Pulse
    note: Note


class Backlog(Generic[Note]):
    """Only the latest revision of each key is held. When it is full, the oldest go. Safe in threads."""

    def __init__(self, waiting_for: str, room: int = live.BACKLOG_BYTES) -> None:
        self._waiting_for, self._room = waiting_for, room
        self._held: dict[str, Held[Note]] = {}
        self._lock = threading.Lock()
        self._overflow = Trouble(f"Nothing waits for the {waiting_for} any more.")
        self._gauge = metrics.BACKLOG.labels(waiting_for)

    def add(self, message: Report | Pulse, note: Note) -> None:
        with self._lock:
            if earlier := self._held.get(message.key):
                if earlier.message.revision > message.revision:
                    return
                self._room += earlier.message.size
            self._held[message.key] = Held(message, note)
            self._room -= message.size
            while self._room < 0:
                self._pop(next(iter(self._held)))
                metrics.LOST.labels("reports").inc()
                self._overflow.set(f"Too much waits for the {self._waiting_for}, so the oldest appearances are lost.")
            self._gauge.set(len(self._held))

    def settle(self, key: str, revision: int) -> None:
        """This revision needs no more holding; a later one does."""
        with self._lock:
            if key in self._held and self._held[key].message.revision <= revision:
                self._pop(key)
            if not self._held:
                self._overflow.set(None)
            self._gauge.set(len(self._held))

    def held(self) -> list[Held[Note]]:
        """The oldest first."""
        with self._lock:
            return list(self._held.values())

    def reports(self) -> int:
        return sum(isinstance(held.message, Report) for held in self.held())

    def _pop(self, key: str) -> None:
        self._room += self._held.pop(key).message.size
