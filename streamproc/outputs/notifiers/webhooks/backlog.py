"""What one receiver is owed. A thread of its own writes that to the library's outbox.

Sending only ever reads the library, so it goes on while the library is locked or its disk is full.
"""

import secrets
import threading
from contextlib import suppress
from pathlib import Path

from streamproc.errors import LibraryError
from streamproc.events import Event
from streamproc.library import outbox, roster
from streamproc.library.database import open_library
from streamproc.library.outbox import Delivery
from streamproc.outputs.notifiers.health import Health
from streamproc.outputs.notifiers.webhooks.message import delivery_of
from streamproc.settings import connections as settings


class Backlog:
    def __init__(self, library: Path, receiver: str, health: Health) -> None:
        self._library, self._receiver, self._health = library, receiver, health
        self._lock = threading.Lock()
        # The changes that the outbox lacks so far.
        self._added: dict[str, Event] = {}
        self._finished: set[str] = set()
        self._being_stored: set[str] = set()
        self._changed, self._closing = threading.Event(), threading.Event()
        self.thread = threading.Thread(target=self._keep_stored, name="webhook outbox", daemon=True)
        self.thread.start()

    def add(self, event: Event) -> None:
        with self._lock:
            self._added[f"msg_{secrets.token_hex(16)}"] = event
            if overflows := len(self._added) > settings.WAITING_EVENTS:
                del self._added[next(iter(self._added))]
        self._health.dropped(overflows, "they could be neither sent nor stored")
        self._changed.set()

    def finish(self, id_: str) -> None:
        with self._lock:
            if self._added.pop(id_, None) is None or id_ in self._being_stored:
                self._finished.add(id_)
        self._changed.set()

    def waiting(self) -> list[str]:
        """The ids, the oldest first."""
        # Memory before the library, here and in `load`: a change leaves the first only once it is in the second.
        with self._lock:
            added, finished = list(self._added), self._finished.copy()
        stored: list[str] = []
        with suppress(LibraryError), open_library(self._library) as db:
            stored = outbox.waiting(db, self._receiver)
        return [id_ for id_ in dict.fromkeys([*stored, *added]) if id_ not in finished]

    def load(self, id_: str) -> Delivery | None:
        """None if it has been erased or dropped since it was listed."""
        event = self._added.get(id_)
        with suppress(LibraryError), open_library(self._library) as db:
            if event is None:
                return outbox.load(db, id_)
            if (event := roster.screened(db, event)) is None:
                self.finish(id_)
        return delivery_of(id_, event) if event else None

    def close(self) -> None:
        """Its thread stores what is left, and ends."""
        self._closing.set()
        self._changed.set()

    def _keep_stored(self) -> None:
        while True:
            self._changed.clear()
            is_last = self._closing.is_set()
            was_stored = self._store()
            if is_last:
                return
            if was_stored:
                self._changed.wait(settings.OUTBOX_TRIM_S)
            else:
                self._closing.wait(settings.OUTBOX_RETRY_S)

    def _store(self) -> bool:
        try:
            with open_library(self._library, create=True) as db, db.writing():
                with self._lock:
                    added, finished = self._added.copy(), self._finished.copy()
                    self._being_stored = set(added)
                for id_, event in added.items():
                    if allowed := roster.screened(db, event):
                        outbox.add(db, self._receiver, delivery_of(id_, allowed), allowed)
                outbox.remove(db, finished)
                trimmed = outbox.trim(db, self._receiver)
        except LibraryError as error:
            with self._lock:
                self._finished -= self._being_stored
                self._being_stored = set()
            self._health.warn(f"events are sent, but those that wait would not survive a restart. {error}")
            return False
        with self._lock:
            self._added = {id_: event for id_, event in self._added.items() if id_ not in added}
            self._finished -= finished
            self._being_stored = set()
        self._health.dropped(trimmed, "the outbox is over its limit of age or size")
        return True
