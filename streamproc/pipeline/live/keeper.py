"""Storing reports, pulses and events, in a thread of its own. What cannot be stored waits, within a bound."""

import shutil
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from streamproc import metrics, settings
from streamproc.errors import LibraryBusyError, LibraryError
from streamproc.events import Event, QueueHealth
from streamproc.library import cameras, erasures, retention, state, visits
from streamproc.library.database import Database, open_library
from streamproc.library.naming import Namer
from streamproc.metrics import recorder as library_metrics
from streamproc.notices import Trouble
from streamproc.pipeline.live.backlog import Backlog, Held
from streamproc.pipeline.live.messages import Pulse, Report, Verdict
from streamproc.settings import live
from streamproc.vision.redaction import is_erased, redacted


class Note(NamedTuple):
    verdict: Verdict | None
    on_stored: Callable[[], None] | None


class Keeper:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.backlog: Backlog[Note] = Backlog("library")
        self.events: deque[tuple[Event, str | None]] = deque(maxlen=live.WAITING_EVENTS)
        """Each with its visit's key."""
        self.queue_health: QueueHealth | None = None
        self.trouble = Trouble("The library can be written again, and what waited is stored.")
        self._stopped_at: float | None = None
        self._tidied = self._measured = float("-inf")
        self._stored = time.monotonic()

    def run(self) -> None:
        """Once stopped, it makes one more attempt; more, if the library is only locked."""
        while True:
            is_last = self._stopped_at is not None
            try:
                with open_library(self._folder, create=True) as db:
                    db.wait_for_locks(live.STORE_RETRY_S)
                    self._keep(db)
                return
            except LibraryBusyError:
                if not self._wait_for_lock():
                    return
            except LibraryError as error:
                self._fail(error)
                if is_last:
                    return
                time.sleep(live.STORE_RETRY_S)

    def stop(self) -> None:
        self._stopped_at = time.monotonic()

    def _keep(self, db: Database) -> None:
        namer = Namer(db)
        while True:
            is_last = self._stopped_at is not None
            # First, since it may make room.
            self._tidy(db)
            if self._store_all(db, namer) or not self.trouble.message:
                self.trouble.set(None)
                library_metrics.RECORDING.set(1)
            self._stored = time.monotonic()
            if is_last:
                return
            time.sleep(live.STORE_S)

    def _wait_for_lock(self) -> bool:
        """False when it is time to give up."""
        if self._stopped_at is not None:
            self.trouble.set("Waiting to store the last appearances: another program has locked the library.")
            return time.monotonic() - self._stopped_at < settings.LIBRARY_BUSY_S
        if time.monotonic() - self._stored > live.LOCKED_S:
            self._fail("Another program keeps the library locked.")
        return True

    def _fail(self, error: LibraryError | str) -> None:
        library_metrics.RECORDING.set(0)
        is_full = self._folder.is_dir() and shutil.disk_usage(self._folder).free < live.FULL_DISK_BYTES
        cause = f"The disk of the library in {self._folder} is full. Make room on it." if is_full else error
        self.trouble.set(f"{cause} Events go on, and appearances wait in memory until they can be stored.")

    def _store_all(self, db: Database, namer: Namer) -> bool:
        """False if nothing waited."""
        # The events are taken first, so that their tracks are among the messages.
        events = list(self.events.copy())
        waiting, health = self.backlog.held(), self.queue_health
        for first in range(0, len(waiting), live.STORE_BATCH):
            batch = waiting[first : first + live.STORE_BATCH]
            with db.writing(), metrics.STAGE_SECONDS.labels("store").time():
                for held in batch:
                    _store(db, namer, held)
            for held in batch:
                self.backlog.settle(held.message.key, held.message.revision)
                if held.note.on_stored:
                    held.note.on_stored()
        if events or health:
            with db.writing():
                _store_events(db, events, health)
            for stored in events:
                # Some may have been pushed out meanwhile.
                if self.events and self.events[0] is stored:
                    self.events.popleft()
            self.queue_health = None
        return bool(waiting)

    def _tidy(self, db: Database) -> None:
        now = time.monotonic()
        if now - self._tidied >= live.RETENTION_S:
            # More than a batch is due after a new limit or a long stop. Reports are stored in between.
            self._tidied = float("-inf") if retention.expire(db, time.time()) else now
            library_metrics.LIBRARY_FREE_BYTES.set(shutil.disk_usage(self._folder).free)
        if now - self._measured >= live.MEASURE_S:
            self._measured = now
            tracks, size = retention.library_size(db)
            library_metrics.LIBRARY_TRACKS.set(tracks)
            library_metrics.LIBRARY_BYTES.set(size)


def _store(db: Database, namer: Namer, held: Held[Note]) -> None:
    message, camera = held.message, held.message.camera
    source = cameras.register(db, camera.name, camera.link, camera.visit_gap)
    if isinstance(message, Pulse):
        _store_pulse(db, source, message)
    else:
        _store_report(db, namer, source, message, held.note.verdict)


def _store_report(db: Database, namer: Namer, source: int, report: Report, verdict: Verdict | None) -> None:
    since = report.track.start - settings.REDACTION_PAD_S
    erased = erasures.in_content(db, cameras.fingerprint(report.camera.name), since)
    if is_erased(report.track, erased):
        return
    track = redacted(report.track, erased)
    if (track_id := visits.store(db, source, report.key, report.revision, track)) is None:
        return
    for gone in visits.withdraw(db, report.absorbed, track_id, track.end):
        db.frame_path(gone).unlink(missing_ok=True)
    namer.name([track_id], verdict.decision if verdict and verdict.basis == state.label(db) else None)


def _store_pulse(db: Database, source: int, pulse: Pulse) -> None:
    cameras.note_spell(db, source, pulse.key, pulse.start, pulse.end, pulse.problem)
    cameras.note_state(db, source, pulse.end, pulse.problem, pulse.frame_rate, pulse.lag)
    in_view = {key: face for key, face in pulse.visits.items() if face}
    for key, face in in_view.items():
        visits.extend(db, key, face.time)
    if pulse.picture:
        boxes = {key: face.box for key, face in in_view.items()}
        cameras.note_view(db, source, pulse.end, pulse.picture.frame_size, boxes, pulse.picture.jpeg)


def _store_events(db: Database, events: list[tuple[Event, str | None]], health: QueueHealth | None) -> None:
    for event, key in events:
        track = visits.track_of(db, key) if key else None
        if track or not key:
            cameras.add_event(db, event, track)
    if health:
        cameras.note_queue(db, health)
