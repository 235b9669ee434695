"""Filters by person, stranger, camera and kind of event, and the cool-down."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from streamproc.config.connections import Filters
from streamproc.events import Event
from streamproc.library import people, roster
from streamproc.library.database import open_library
from streamproc.names import name_key
from streamproc.settings import connections as settings

_STRANGERS = ""
"""In place of a name's key. To the cool-down, all strangers are one."""


class Selection:
    """Chooses whole visits: once one has passed, so do its later events, whatever they decide."""

    def __init__(self, filters: Filters) -> None:
        self._filters = filters
        self._people = None if filters.people is None else {name_key(name) for name in filters.people}
        self.wants_strangers = filters.people is None if filters.strangers is None else filters.strangers
        self._followed: dict[str, None] = {}
        self._last_arrival: dict[tuple[str, str], float] = {}

    def wants_camera(self, camera: str) -> bool:
        return self._filters.cameras is None or camera in self._filters.cameras

    def wants_person(self, name: str) -> bool:
        return self._people is None or name_key(name) in self._people

    def admit(self, event: Event) -> Event | None:
        """Give it every event, in order. Only `named` and `stranger` keep a picture, if pictures are wanted."""
        if not self.wants_camera(event.camera) or (event.visit and not self._follows(event.visit, event)):
            return None
        if self._filters.events is not None and event.kind not in self._filters.events:
            return None
        return event if self._filters.pictures and event.kind in ("named", "stranger") else replace(event, picture=None)

    def _follows(self, visit: str, event: Event) -> bool:
        if visit not in self._followed and not self._arrives(event):
            return False
        self._followed[visit] = None
        if event.kind == "ended":
            del self._followed[visit]
        elif len(self._followed) > settings.FOLLOWED_VISITS:
            del self._followed[next(iter(self._followed))]
        return True

    def _arrives(self, event: Event) -> bool:
        if event.person is None and event.status != "stranger":
            return self._people is None and self.wants_strangers and not self._filters.cooldown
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
        logging.getLogger("streamproc").warning("%s.%s so far. Check the spelling.", key, line)
