"""Filters by person, stranger, camera and kind of event, and the cool-down."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from streamproc.config.connections import Filters
from streamproc.events import Event
from streamproc.library import people, roster
from streamproc.library.database import open_library
from streamproc.names import name_key
from streamproc.notices import log
from streamproc.settings import connections as settings

_DECIDING = "named", "stranger"
_STRANGERS = ""
"""In place of a name's key. To the cool-down, all strangers are one."""


class Selection:
    """Chooses whole visits: once one has passed, so do its later events, whatever they decide."""

    def __init__(self, filters: Filters) -> None:
        self._filters = filters
        self._people = None if filters.people is None else {name_key(name) for name in filters.people}
        self.wants_strangers = filters.people is None if filters.strangers is None else filters.strangers
        self._wants_all = filters.people is None and self.wants_strangers and not filters.cooldown
        self._held: dict[str, list[Event] | None] = {}
        """For each open visit, its `started` until the visit has passed; then None."""
        self._last_arrival: dict[tuple[str, str], float] = {}

    def wants_camera(self, camera: str) -> bool:
        return self._filters.cameras is None or camera in self._filters.cameras

    def wants_person(self, name: str) -> bool:
        return self._people is None or name_key(name) in self._people

    def admit(self, event: Event) -> list[Event]:
        """Give it every event, in order. `started` does not say who it is, so it may come with the event that does."""
        if not self.wants_camera(event.camera):
            return []
        if not (self._filters.pictures and event.kind in _DECIDING):
            event = replace(event, picture=None)
        passed = [event] if event.visit is None or self._wants_all else self._of_chosen_visit(event.visit, event)
        return [one for one in passed if self._filters.events is None or one.kind in self._filters.events]

    def _of_chosen_visit(self, visit: str, event: Event) -> list[Event]:
        held = self._held.pop(visit, [])
        passes = held is None or (event.kind in _DECIDING and self._is_chosen(event))
        if event.kind != "ended":
            self._held[visit] = None if passes else [event] if event.kind == "started" else held
        if len(self._held) > settings.OPEN_VISITS:
            del self._held[next(iter(self._held))]
        return [*(held or []), event] if passes else []

    def _is_chosen(self, event: Event) -> bool:
        if not (self.wants_person(event.person) if event.person else self.wants_strangers):
            return False
        # By the visit's own clock: after Redis was away, a minute's events come at once.
        arrival = event.time if event.start is None else event.start
        who = event.camera, name_key(event.person or _STRANGERS)
        if who in self._last_arrival and abs(arrival - self._last_arrival[who]) < self._filters.cooldown:
            return False
        self._last_arrival[who] = arrival
        return True


def warn_of_unknown_names(key: str, filters: Filters, cameras: Iterable[str], library: Path) -> None:
    """A misspelt name would filter everything out in silence. It is no error: they may be added later."""
    with open_library(library) as db:
        known = roster.cameras_heard(db).union(cameras)
        unknown = [
            f"people: nobody named {n!r} is enrolled" for n in filters.people or () if not people.is_enrolled(db, n)
        ]
    unknown += [f"cameras: no camera named {name!r} is known" for name in filters.cameras or () if name not in known]
    for line in unknown:
        log.warning("%s.%s so far. Check the spelling.", key, line)
