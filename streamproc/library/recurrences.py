"""Naming a poor view by a good one in the videos of the same day.

On one occasion a face matches itself far better than any photo of it. A track named this way keeps its own
score, which is under its threshold; so it never lends the name on, and is decided again with every change.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from streamproc import settings
from streamproc.library import corrections, track_faces
from streamproc.library.database import LISTED, Database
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
    changes = [
        ("named" if recurs else "unclear", track.id)
        for _, alike in groupby(tracks, lambda track: (track.day, track.person))
        for track, recurs in _judged(db, list(alike))
        if recurs != track.is_named
    ]
    db.executemany("UPDATE tracks SET status = ? WHERE id = ?", changes)


def _judged(db: Database, tracks: list[_Track]) -> Iterator[tuple[_Track, bool]]:
    """Each that falls short of the name, and whether it is the very face of one that is well past it."""
    short = [track for track in tracks if -settings.RECURRENCE_REACH <= track.excess < 0]
    sure = [track for track in tracks if track.is_named and track.excess >= settings.RECURRENCE_MARGIN]
    if not (short and sure):
        yield from ((track, False) for track in short)
        return
    corrected, vectors = corrections.verdicts(db, (track.id for track in short)), _vectors(db, short + sure)
    sources, starts, ends = np.array([(track.source, track.start, track.end) for track in sure]).T
    for track, face in zip(short, vectors, strict=False):
        is_same = (vectors[len(short) :] @ face).max() >= settings.RECURRENCE_SIMILARITY
        # Two faces seen at once are two people.
        at_once = (sources == track.source) * (ends.clip(max=track.end) - starts.clip(min=track.start))
        yield track, bool(is_same and at_once.max() <= settings.LOOK_INTERVAL_S and track.id not in corrected)


def _vectors(db: Database, tracks: list[_Track]) -> Floats:
    ids = [track.id for track in tracks]
    evidence = track_faces.evidence(db, ids)
    assert evidence
    return evidence.descriptors[np.searchsorted(evidence.owners, ids)]
