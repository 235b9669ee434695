"""Cameras: their state, their latest pictures, their outages and their recent events."""

import json
import time
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Literal

from streamproc import settings
from streamproc.events import UNWATCHED, CameraState, CameraView, Event, Outage, PastEvent, QueueHealth, SeenFace
from streamproc.geometry import Box
from streamproc.library.database import Database
from streamproc.names import name_key
from streamproc.settings import live


def fingerprint(name: str) -> str:
    """Stands where a file has the hash of its content."""
    return f"camera:{name}"


def register(db: Database, name: str, link: str | None, visit_gap: float) -> int:
    """The id of the camera's source."""
    known = db.execute("SELECT source_id, link, visit_gap FROM cameras WHERE name = ?", [name]).fetchone()
    if known is None:
        source = db.insert(
            "sources", fingerprint=fingerprint(name), scan_version=settings.SCAN_VERSION, complete=1, recorded=0
        )
        return db.insert("cameras", source_id=source, name=name, link=link, visit_gap=visit_gap)
    if known[1:] != (link, visit_gap):
        db.execute("UPDATE cameras SET link = ?, visit_gap = ? WHERE name = ?", [link, visit_gap, name])
    return int(known[0])


def note_spell(db: Database, source: int, key: str, start: float, end: float, problem: str | None) -> None:
    db.execute(
        "INSERT INTO spells VALUES (?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET end = max(end, excluded.end)",
        [key, source, start, end, problem],
    )


def note_state(db: Database, source: int, heard: float, problem: str | None, frame_rate: float, lag: float) -> None:
    db.execute(
        "UPDATE cameras SET heard = ?, problem = ?, frame_rate = ?, lag = ? WHERE source_id = ?",
        [heard, problem, frame_rate, lag, source],
    )


def note_view(
    db: Database, source: int, at: float, frame_size: tuple[int, int], faces: Mapping[str, Box], jpeg: bytes
) -> None:
    """`faces` are by their visits' keys."""
    listed = json.dumps([(key, *box.rounded()) for key, box in faces.items()])
    db.execute("REPLACE INTO camera_views VALUES (?, ?, ?, ?, ?, ?)", [source, at, *frame_size, listed, jpeg])


def states(db: Database) -> list[CameraState]:
    """In order of name."""
    rows = db.execute("SELECT source_id, name, problem, heard, frame_rate, lag FROM cameras ORDER BY name").fetchall()
    return [
        CameraState(name, _state(problem, heard), problem, heard, rate, lag, _view(db, source))
        for source, name, problem, heard, rate, lag in rows
    ]


def outages(db: Database, first: float, last: float) -> list[Outage]:
    """Those that overlap the period, in order of time."""
    # From the spell before the period to the one after it, since an outage may lie between two.
    spells = db.execute(
        """SELECT name, start, end, spells.problem FROM cameras CROSS JOIN spells USING (source_id)
        WHERE start >= coalesce((SELECT max(start) FROM spells s
            WHERE s.source_id = cameras.source_id AND s.start <= :first AND s.problem IS NULL), 0)
        AND start <= coalesce((SELECT min(start) FROM spells s
            WHERE s.source_id = cameras.source_id AND s.start > :last AND s.problem IS NULL), 1e18)
        ORDER BY cameras.source_id, start""",
        {"first": first, "last": last},
    )
    found = (outage for name, theirs in groupby(spells, lambda row: row[0]) for outage in _outages(name, theirs))
    return sorted((o for o in found if o.start <= last and (o.end or time.time()) >= first), key=lambda o: o.start)


def add_event(db: Database, event: Event, track: int | None) -> None:
    db.execute(
        """INSERT INTO events (kind, time, source_id, track_id, person_id, problem)
        SELECT ?, ?, source_id, ?, (SELECT id FROM people WHERE key = ?), ? FROM cameras WHERE name = ?""",
        [event.kind, event.time, track, name_key(event.person or ""), event.problem, event.camera],
    )


def events(db: Database, after: int, limit: int) -> list[PastEvent]:
    """Those that follow the id `after`; with 0, the latest. The oldest come first."""
    rows = db.execute(
        f"""SELECT events.id, kind, time, cameras.name, track_id, people.name, events.problem
        FROM events JOIN cameras USING (source_id) LEFT JOIN people ON people.id = person_id
        WHERE events.id > ? ORDER BY events.id {"" if after else "DESC"} LIMIT ?""",
        [after, limit],
    )
    return sorted(PastEvent(*row) for row in rows)


def note_queue(db: Database, health: QueueHealth) -> None:
    db.execute("UPDATE state SET queue = ?", [json.dumps(health)])


def queue_health(db: Database) -> QueueHealth | None:
    """None unless a `watch` is using Redis."""
    stored = db.value("SELECT queue FROM state")
    health = QueueHealth(*json.loads(stored)) if stored else None
    return health if health and time.time() - health.time < live.SILENT_S else None


def _state(problem: str | None, heard: float) -> Literal["online", "offline", "unwatched"]:
    return "unwatched" if time.time() - heard > live.SILENT_S else "offline" if problem else "online"


def _view(db: Database, source: int) -> CameraView | None:
    query = "SELECT time, frame_width, frame_height, faces, jpeg FROM camera_views WHERE source_id = ?"
    if not (row := db.execute(query, [source]).fetchone()):
        return None
    at, width, height, faces, jpeg = row
    return CameraView(at, (width, height), [_face(db, key, Box(*box)) for key, *box in json.loads(faces)], jpeg)


def _face(db: Database, visit: str, box: Box) -> SeenFace:
    row = db.execute(
        """SELECT iif(status = 'named', name, NULL), status FROM visits JOIN tracks ON tracks.id = track_id
        LEFT JOIN people ON people.id = person_id WHERE visits.key = ?""",
        [visit],
    ).fetchone()
    return SeenFace(box, *row) if row else SeenFace(box, None, "unclear")


def _outages(camera: str, spells: Iterator[tuple[str, float, float, str | None]]) -> list[Outage]:
    """A spell with a problem is one, and so is the time between two spells."""
    found: list[Outage] = []
    known_to, problem = None, None
    for _, start, end, problem in spells:
        if known_to is not None and start > known_to + live.IDLE_STATUS_S:
            found.append(Outage(camera, known_to, start, UNWATCHED))
        elif found and start < (found[-1].end or start):
            found[-1] = found[-1]._replace(end=start)  # The first pictures were still waiting when it was last noted.
        if problem and found and found[-1].end == start and found[-1].cause != UNWATCHED:
            found[-1] = found[-1]._replace(end=end)  # One outage, though its symptom changed.
        elif problem:
            found.append(Outage(camera, start, end, problem))
        known_to = max(end, known_to or end)
    if known_to is not None and _state(problem, known_to) == "unwatched":
        found.append(Outage(camera, known_to, None, UNWATCHED))
    elif problem:
        found[-1] = found[-1]._replace(end=None)
    return found
