"""What notifiers ask of the library: who is enrolled, where they were last seen, and who must not be spoken of."""

from dataclasses import replace
from typing import NamedTuple

from streamproc import settings
from streamproc.events import Event
from streamproc.library import cameras, erasures, people
from streamproc.library.database import Database


class Roster(NamedTuple):
    names: dict[int, str]
    """By the people's ids."""
    forgettings: int
    """Changes whenever someone is forgotten, enrolled or not."""


class LastSeen(NamedTuple):
    time: float
    camera: str


def read(db: Database) -> Roster:
    return Roster(people.names(db), db.value("SELECT count(*) FROM forgotten"))


def last_seen(db: Database) -> list[tuple[int, LastSeen]]:
    """For each person, at each camera that has seen them."""
    rows = db.execute(
        """SELECT person_id, max(end), name FROM cameras CROSS JOIN tracks USING (source_id)
        WHERE status = 'named' GROUP BY source_id, person_id"""
    )
    return [(person, LastSeen(end, camera)) for person, end, camera in rows]


def cameras_heard(db: Database, since: float = 0.0) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM cameras WHERE heard >= ?", [since])}


def screened(db: Database, event: Event) -> Event | None:
    """The event as it may be told now, though `forget` may have run since it was raised or its visit began.

    None if it is about someone forgotten; without its picture if they were at the camera at the time.
    """
    if event.person and erasures.is_forgotten(db, event.person):
        return None
    if event.start is None or not db.value(
        "SELECT 1 FROM erasures WHERE fingerprint = ? AND end >= ?",
        [cameras.fingerprint(event.camera), event.start - settings.REDACTION_PAD_S],
    ):
        return event
    was_erased = db.value("SELECT 1 FROM visits WHERE key = ? AND track_id IS NULL", [event.visit])
    return None if was_erased else replace(event, picture=None)
