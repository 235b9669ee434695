"""Naming a poor view by a good one elsewhere in the same video.

Within one recording a face matches itself far better than any photo of it. A track named this way keeps its own
score, which is under its threshold; so it never lends the name on, and is decided again with every change.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from streamproc import settings
from streamproc.library import crops
from streamproc.library.database import LISTED, Database


class _Track(NamedTuple):
    source: int
    person: int
    id: int
    is_named: bool
    excess: float
    """Of its score over its threshold."""
    is_corrected: bool
    start: float
    end: float
    vector: bytes


def lend_names(db: Database, track_ids: Sequence[int]) -> None:
    """Among the tracks that share a fully scanned video, and their nearest person, with one of these."""
    rows = db.execute(
        f"""WITH touched AS (
            SELECT DISTINCT source_id, person_id FROM tracks WHERE id IN {LISTED} AND end > start
        ), wanting AS MATERIALIZED (
            SELECT source_id, person_id FROM touched JOIN sources ON sources.id = source_id
            WHERE complete AND source_id NOT IN (SELECT source_id FROM cameras) AND EXISTS (
                SELECT 1 FROM tracks WHERE source_id = touched.source_id AND person_id = touched.person_id
                AND score < threshold AND score >= threshold - {settings.RECURRENCE_REACH}
            )
        )
        SELECT source_id, person_id, id, status = 'named', score - threshold,
            EXISTS (SELECT 1 FROM corrected_tracks WHERE track_id = id), start, end, vector
        FROM wanting CROSS JOIN tracks USING (source_id, person_id) JOIN track_faces ON track_id = id
        WHERE vector IS NOT NULL AND status != 'stranger' ORDER BY source_id, person_id""",
        [json.dumps(list(track_ids))],
    )
    alike = (list(tracks) for _, tracks in groupby(map(_Track._make, rows), lambda track: track[:2]))
    changes = [
        ("named" if recurs else "unclear", track.id)
        for tracks in alike
        for track, recurs in _judged(tracks)
        if recurs != track.is_named
    ]
    db.executemany("UPDATE tracks SET status = ? WHERE id = ?", changes)


def _judged(tracks: list[_Track]) -> Iterator[tuple[_Track, bool]]:
    """Each that falls short of the name, and whether it is the very face of one that is well past it."""
    short = [track for track in tracks if -settings.RECURRENCE_REACH <= track.excess < 0 and not track.is_corrected]
    if not (sure := [track for track in tracks if track.is_named and track.excess >= settings.RECURRENCE_MARGIN]):
        yield from ((track, False) for track in short)
        return
    faces, (starts, ends) = crops.unpack([t.vector for t in sure]), np.array([(t.start, t.end) for t in sure]).T
    for track in short:
        is_same = (faces @ crops.unpack([track.vector])[0]).max() >= settings.RECURRENCE_SIMILARITY
        # Two faces seen at once are two people.
        is_beside = (ends.clip(max=track.end) - starts.clip(min=track.start)).max() > settings.LOOK_INTERVAL_S
        yield track, bool(is_same and not is_beside)
