"""How tracks become appearances: one person's adjacent tracks are one, and a track with no name stands alone.

The triggers of `schema/2-views.sql` store the tracks with no name, and note where named ones have changed.
"""

import math
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from streamproc import settings


class _Track(NamedTuple):
    id: int
    start: float
    end: float
    quality: float


def catch_up(connection: sqlite3.Connection) -> None:
    """Merge anew wherever named tracks have changed, within the caller's transaction if there is one."""
    if not connection.execute("SELECT 1 FROM stale_appearances").fetchone():
        return
    connection.execute("SAVEPOINT merging")
    stale = connection.execute("DELETE FROM stale_appearances RETURNING source_id, person_id, start").fetchall()
    for source, person, start in stale:
        _merge_from(connection, source, person, start)
    connection.execute("RELEASE merging")


def _merge_from(connection: sqlite3.Connection, source: int, person: int, changed: float) -> None:
    """Earlier appearances stay as they are, so a camera's long past costs nothing."""
    theirs = "source_id = ? AND person_id = ?"
    origin = connection.execute("SELECT time, gap FROM origins WHERE source_id = ?", [source]).fetchone()
    if origin is None:
        return
    time, gap = origin
    query = f"SELECT max(start) FROM appearances WHERE {theirs} AND start < ?"
    (before,) = connection.execute(query, [source, person, changed]).fetchone()
    since = source, person, -math.inf if before is None else before
    connection.execute(f"DELETE FROM appearances WHERE {theirs} AND start >= ?", since)
    rows = connection.execute(
        f"""SELECT id, start, end, key_quality FROM tracks INDEXED BY tracks_by_source
        WHERE {theirs} AND start >= ? AND status = 'named' ORDER BY start, id""",
        since,
    )
    for run in list(_runs(map(_Track._make, rows), settings.APPEARANCE_GAP_S if gap is None else gap)):
        first, best = run[0], max(run, key=lambda track: track.quality)
        connection.execute(
            "INSERT INTO appearances (id, first_id, source_id, person_id, start, end, time) VALUES (?,?,?,?,?,?,?)",
            [best.id, first.id, source, person, first.start, max(track.end for track in run), time + first.start],
        )


def _runs(tracks: Iterable[_Track], gap: float) -> Iterator[list[_Track]]:
    run: list[_Track] = []
    end = -math.inf
    for track in tracks:
        if run and track.start - end > gap:
            yield run
            run = []
        end = max(end, track.end)
        run.append(track)
    if run:
        yield run
