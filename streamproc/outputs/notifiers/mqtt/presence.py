"""Who is at each camera now, and where each person was last seen: from the events, and from the library."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from streamproc.events import Event
from streamproc.library import roster
from streamproc.library.database import Database
from streamproc.library.roster import LastSeen
from streamproc.names import name_key
from streamproc.outputs.notifiers.selection import Selection
from streamproc.settings import connections as settings


class _Visit(NamedTuple):
    person: int | None
    """By id, which a rename leaves. None for a stranger."""
    seen: LastSeen
    ended: float | None
    """When we heard that it had."""


class Presence:
    """Holds only the cameras and people that the filters want."""

    def __init__(self, selection: Selection, cameras: Iterable[str]) -> None:
        self._selection = selection
        self.online = dict.fromkeys(filter(selection.wants_camera, cameras), False)
        """For every camera."""
        self.names: dict[int, str] = {}
        self._ids: dict[str, int] = {}
        self._visits: dict[str, _Visit] = {}
        self._stored: list[tuple[int, LastSeen]] = []

    def read(self, db: Database, names: dict[int, str]) -> None:
        self._stored = [row for row in roster.last_seen(db) if self._selection.wants_camera(row[1].camera)]
        heard = roster.cameras_heard(db, time.time() - settings.SILENT_CAMERA_DAYS * 86_400)
        self.online = dict.fromkeys(filter(self._selection.wants_camera, heard), False) | self.online
        self.names = {person: name for person, name in names.items() if self._selection.wants_person(name)}
        self._ids = {name_key(name): person for person, name in names.items()}
        # The library has these by now, and its word stands: they may have been corrected.
        settled = time.monotonic() - settings.LAST_SEEN_S
        self._visits = {key: visit for key, visit in self._visits.items() if not visit.ended or visit.ended > settled}

    def note(self, event: Event) -> None:
        if not self._selection.wants_camera(event.camera):
            return
        if event.visit is None:
            self.online[event.camera] = event.kind == "online"
            return
        self.online.setdefault(event.camera, True)
        earlier = self._visits.pop(event.visit, None)
        # A name that the library no longer has was changed during the visit.
        person = self._ids.get(name_key(event.person), earlier.person if earlier else None) if event.person else None
        if person is not None or event.kind == "stranger":
            seen = LastSeen(event.time if event.end is None else event.end, event.camera)
            self._visits[event.visit] = _Visit(person, seen, time.monotonic() if event.kind == "ended" else None)

    def present(self) -> dict[str, tuple[list[str], int]]:
        """For each camera, the names in order, and the number of strangers."""
        there: dict[str, list[int | None]] = {camera: [] for camera in self.online}
        for visit in self._visits.values():
            if not visit.ended and self.online[visit.seen.camera]:
                there[visit.seen.camera].append(visit.person)
        return {
            camera: (
                sorted(self.names[person] for person in self.names.keys() & people),
                people.count(None) if self._selection.wants_strangers else 0,
            )
            for camera, people in there.items()
        }

    def last_seen(self) -> dict[str, LastSeen | None]:
        """By name."""
        live = [(visit.person, visit.seen) for visit in self._visits.values()]
        latest = dict(sorted([*self._stored, *live], key=lambda row: row[1]))
        return {name: latest.get(person) for person, name in self.names.items()}
