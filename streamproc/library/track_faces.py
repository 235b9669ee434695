"""One pooled SFace descriptor for each track, so that a whole library can be searched without reading its crops."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from streamproc import settings
from streamproc.library import crops
from streamproc.library.database import Database
from streamproc.recognition.evidence import Pooled

COLUMNS = "track_id, vector, yaw, quality, clarity, crops"
"""What `pooled` takes."""


def store(db: Database, track_ids: Sequence[int]) -> None:
    """Pool these tracks' crops as they are now."""
    for start in range(0, len(track_ids), settings.NAMING_BATCH):
        if described := crops.of_tracks(db, track_ids[start : start + settings.NAMING_BATCH]):
            owners, vectors, *numbers = described.pooled()
            db.executemany(
                "UPDATE track_faces SET vector = ?, yaw = ?, quality = ?, clarity = ?, crops = ? WHERE track_id = ?",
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


def pooled(rows: Sequence[Sequence[Any]]) -> Pooled:
    """From one or more rows that begin with `COLUMNS`."""
    owners, vectors, *numbers = zip(*rows, strict=True)
    return Pooled(np.array(owners), crops.unpack(vectors), *np.array(numbers[:4], np.float32))
