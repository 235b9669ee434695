"""One pooled SFace descriptor for each track, so that a whole library can be searched without reading its crops."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from streamproc import settings
from streamproc.library import crops
from streamproc.library.database import LISTED, Database
from streamproc.recognition.evidence import Evidence, Pooled

_POOLED = "vector, yaw, quality, clarity, crops, frontal_clarity"
COLUMNS = f"track_id, {_POOLED}"
"""What `pooled` takes."""


def store(db: Database, track_ids: Sequence[int]) -> None:
    """Pool these tracks' crops as they are now."""
    for start in range(0, len(track_ids), settings.NAMING_BATCH):
        if described := crops.of_tracks(db, track_ids[start : start + settings.NAMING_BATCH]):
            owners, vectors, *numbers = described.pooled()
            db.executemany(
                f"UPDATE track_faces SET ({_POOLED}) = (?, ?, ?, ?, ?, ?) WHERE track_id = ?",
                zip(map(bytes, vectors.astype("<f4")), *(n.tolist() for n in numbers), owners.tolist(), strict=True),
            )


def missing(db: Database) -> list[int]:
    """The tracks that are not pooled yet: those of a library from before format 2."""
    return [track for (track,) in db.execute("SELECT track_id FROM track_faces WHERE vector IS NULL")]


def batches(db: Database) -> Iterator[Pooled]:
    """Every track that is pooled, in order of id."""
    cursor = db.execute(f"SELECT {COLUMNS} FROM track_faces WHERE vector IS NOT NULL")
    while rows := cursor.fetchmany(settings.NAMING_BATCH):
        yield pooled(rows)


def evidence(db: Database, track_ids: Sequence[int]) -> Evidence | None:
    """Stands in for the tracks' crops, for a recogniser that does nothing but pool them."""
    listed = [json.dumps(list(track_ids))]
    unpooled = db.execute(f"SELECT track_id FROM track_faces WHERE vector IS NULL AND track_id IN {LISTED}", listed)
    store(db, [track for (track,) in unpooled])
    query = f"SELECT {COLUMNS} FROM track_faces WHERE vector IS NOT NULL AND track_id IN {LISTED} ORDER BY track_id"
    if not (rows := db.execute(query, listed).fetchall()):
        return None
    tracks = pooled(rows)
    stand_in = _PooledAlready(tracks.owners, tracks.descriptors, tracks.yaws, tracks.qualities)
    stand_in.tracks = tracks
    return stand_in


class _PooledAlready(Evidence):
    tracks: Pooled

    def pooled(self) -> Pooled:
        return self.tracks


def pooled(rows: Sequence[Sequence[Any]]) -> Pooled:
    """From one or more rows that begin with `COLUMNS`."""
    owners, vectors, *numbers = zip(*rows, strict=True)
    return Pooled(np.array(owners), crops.unpack(vectors), *np.array(numbers[:5], np.float32))
