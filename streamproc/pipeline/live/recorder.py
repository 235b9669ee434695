"""The library's end of a watch: it decides what no worker has, raises the events, and has everything stored."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from streamproc.errors import LibraryError
from streamproc.events import Event
from streamproc.library.database import open_library
from streamproc.pipeline.live.announcer import Announcer
from streamproc.pipeline.live.keeper import Keeper, Note
from streamproc.pipeline.live.messages import Pulse, Report, Verdict
from streamproc.pipeline.live.presence import CameraPresence
from streamproc.pipeline.live.standing import Standing, current_standing
from streamproc.settings import live


class Recorder:
    """Safe in threads. `on_event` must return at once."""

    def __init__(self, folder: Path, on_event: Callable[[Event], None]) -> None:
        self._folder, self._on_event = folder, on_event
        self.id, self._lock = uuid4().hex, threading.Lock()
        self.keeper = Keeper(folder)
        self._announcer, self._presence = Announcer(self._emit, time.time), CameraPresence(self._emit, time.time)
        with open_library(folder, create=True) as db:
            self.standing = current_standing(db, None)
        self._announcer.names = self.standing.names

    def take(
        self, message: Report | Pulse, verdict: Verdict | None = None, on_stored: Callable[[], None] | None = None
    ) -> None:
        with self._lock:
            if isinstance(message, Pulse):
                self.keeper.backlog.add(message, Note(None, on_stored))
                self._presence.hear(message)
                self._announcer.hear(message)
                return
            # Someone may have been enrolled or forgotten since the worker decided.
            if verdict is None or verdict.basis != self.standing.basis:
                verdict = self.standing.verdict(message)
            self.keeper.backlog.add(message, Note(verdict, on_stored))
            self._announcer.take(message, verdict.decision)

    def tick(self) -> None:
        with self._lock:
            self._announcer.tick()
            self._presence.tick()

    def follow_library(self, stop: threading.Event) -> None:
        """Take up each change of who is enrolled, also for those who are in view at that moment."""
        while not stop.is_set():
            try:
                with open_library(self._folder) as db:
                    while not stop.wait(live.GALLERY_POLL_S):
                        if (standing := current_standing(db, self.standing)) is not self.standing:
                            self._adopt(standing)
            except LibraryError:
                stop.wait(live.STORE_RETRY_S)  # The keeper tells the user.

    def close(self) -> None:
        with self._lock:
            self._announcer.close()
        self.keeper.stop()

    def _adopt(self, standing: Standing) -> None:
        with self._lock:
            self.standing, self._announcer.names = standing, standing.names
            for report in self._announcer.reports():
                self._announcer.take(report, standing.verdict(report).decision)

    def _emit(self, event: Event, visit: str | None) -> None:
        self.keeper.events.append((replace(event, picture=None), visit))
        self._on_event(event)
