"""Naming a poor view by a good one in the videos of the same day.

On one occasion a face matches itself far better than any photo of it. A track named this way keeps its own
score, which is under its threshold; so it never lends the name on, and is decided again with every change.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from streamproc import settings
from streamproc.library import corrections, track_faces
from streamproc.library.database import LISTED, Database
from streamproc.settings.grouping import DOUBTED_FROM
from streamproc.vision.face import Floats

_DAY_S = 24 * 3600
_DAY = f"CAST(origins.time / {_DAY_S} AS INTEGER)"
_SCANNED_VIDEOS = """origins JOIN sources ON sources.id = origins.source_id
    AND complete AND sources.id NOT IN (SELECT source_id FROM cameras)"""
# Appearances lead to a day's other videos, since they have an index by time.
_ALIKE = f"""WITH touched AS MATERIALIZED (
        SELECT DISTINCT {_DAY} AS day, person_id, seen.source_id
        FROM (SELECT DISTINCT source_id, person_id FROM tracks WHERE id IN {LISTED} AND end > start) AS seen
        CROSS JOIN {_SCANNED_VIDEOS} WHERE origins.source_id = seen.source_id AND person_id IS NOT NULL
    ), near AS (
        SELECT source_id FROM touched UNION SELECT source_id FROM (SELECT DISTINCT day FROM touched)
        CROSS JOIN appearances ON time >= day * {_DAY_S} AND time < (day + 2) * {_DAY_S}
    ), videos AS MATERIALIZED (
        SELECT {_DAY} AS day, near.source_id FROM near CROSS JOIN {_SCANNED_VIDEOS}
        WHERE origins.source_id = near.source_id
    )
    SELECT day, person_id, source_id, id, status = 'named', score - threshold, start, end
    FROM videos CROSS JOIN tracks USING (source_id)
    WHERE (+day, +person_id) IN (SELECT day, person_id FROM touched) AND status != 'stranger' AND end > start
    ORDER BY day, person_id"""


class _Track(NamedTuple):
    day: int
    person: int
    source: int
    id: int
    is_named: bool
    excess: float
    """Of its score over its threshold."""
    start: float
    end: float


def lend_names(db: Database, track_ids: Sequence[int]) -> None:
    """Among the tracks that share their day, and their nearest person, with one of these."""
    tracks = map(_Track._make, db.execute(_ALIKE, [json.dumps(list(track_ids))]))
    # Only on demand: every photo, and every report of a camera, comes through here with nothing to judge.
    rejected = cache(partial(corrections.rejected_tracks, db))
    changes = [
        ("named" if recurs else "unclear", track.id)
        for (_, person), alike in groupby(tracks, lambda track: (track.day, track.person))
        for track, recurs in _judged(db, list(alike), rejected().get(person, []))
        if recurs != track.is_named
    ]
    db.executemany("UPDATE tracks SET status = ? WHERE id = ?", changes)


def borrowers(db: Database) -> list[int]:
    return [track for (track,) in db.execute("SELECT id FROM tracks WHERE certainty < 0")]


def _judged(db: Database, tracks: list[_Track], rejected: list[int]) -> Iterator[tuple[_Track, bool]]:
    """Each that falls short of the name, and whether it gets it."""
    short = [track for track in tracks if -settings.RECURRENCE_REACH <= track.excess < 0]
    named = [track for track in tracks if track.is_named and track.excess >= 0]
    sure = [track.id for track in named if track.excess >= settings.RECURRENCE_MARGIN]
    same = _recurring(db, short, sure, rejected) if short and sure else []
    # Two faces seen at once are two people.
    sources, starts, ends = np.reshape([(track.source, track.start, track.end) for track in same + named], (-1, 3)).T
    alone = set()
    for number, track in enumerate(same):
        at_once = (sources == track.source) * (ends.clip(max=track.end) - starts.clip(min=track.start))
        if np.delete(at_once, number).max() <= settings.LOOK_INTERVAL_S:
            alone.add(track.id)
    return ((track, track.id in alone) for track in short)


def _recurring(db: Database, tracks: list[_Track], sure: list[int], rejected: list[int]) -> list[_Track]:
    """Those that are the very face of a `sure` track, and on which no correction bears."""
    ids = [track.id for track in tracks]
    corrected, faces = corrections.verdicts(db, ids), _vectors(db, ids)
    recurs = (faces @ _vectors(db, sure).T).max(1) >= settings.RECURRENCE_SIMILARITY
    if rejected:
        recurs &= (faces @ _vectors(db, rejected).T).max(1) < DOUBTED_FROM
    return [track for track in compress(tracks, recurs) if track.id not in corrected]


def _vectors(db: Database, track_ids: list[int]) -> Floats:
    evidence = track_faces.evidence(db, track_ids)
    assert evidence
    return evidence.descriptors[np.searchsorted(evidence.owners, track_ids)]
