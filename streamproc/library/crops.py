"""Stored crops and their descriptors."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from streamproc.geometry import Box
from streamproc.library.database import Database
from streamproc.recognition.evidence import SFACE_MAKER, Evidence
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face

Owner = Literal["track_id", "enrolment_id"]

_DESCRIBED = f"crops JOIN descriptors ON descriptors.crop_id = crops.id AND maker = '{SFACE_MAKER}'"


def add(db: Database, owner: Owner, owner_id: int, crops: Iterable[Crop]) -> None:
    for crop in crops:
        face = np.array([crop.face.score, *crop.face.box, *crop.face.landmarks.flat], "<f8").tobytes()
        crop_id = db.insert("crops", **{owner: owner_id}, time=crop.time, yaw=crop.yaw, quality=crop.quality, face=face)
        db.insert("crop_pictures", crop_id=crop_id, jpeg=crop.jpeg)
        db.insert("descriptors", crop_id=crop_id, maker=SFACE_MAKER, vector=crop.descriptor.astype("<f4").tobytes())


def of_track(db: Database, track: int) -> list[Crop]:
    rows = db.execute(
        f"""SELECT time, face, yaw, quality, jpeg, vector FROM {_DESCRIBED}
        JOIN crop_pictures ON crop_pictures.crop_id = crops.id WHERE track_id = ? ORDER BY crops.id""",
        [track],
    )
    return [
        Crop(time, _face(face), yaw, quality, jpeg, np.frombuffer(vector, "<f4"))
        for time, face, yaw, quality, jpeg, vector in rows
    ]


def of_people(db: Database) -> Evidence | None:
    """Every sample, grouped by the person's id."""
    return _evidence(
        db.execute(
            f"""SELECT person_id, yaw, quality, vector FROM {_DESCRIBED}
            JOIN enrolments ON enrolments.id = enrolment_id ORDER BY person_id, crops.id"""
        ).fetchall()
    )


def of_tracks(db: Database, first: int, last: int) -> Evidence | None:
    """The crops of the tracks with these ids and those between, grouped by the track's id."""
    return _evidence(
        db.execute(
            f"SELECT track_id, yaw, quality, vector FROM {_DESCRIBED} WHERE track_id BETWEEN ? AND ? ORDER BY track_id",
            [first, last],
        ).fetchall()
    )


def _evidence(rows: Sequence[tuple[int, float, float, bytes]]) -> Evidence | None:
    if not rows:
        return None
    owners, yaws, qualities, vectors = zip(*rows, strict=True)
    descriptors = np.frombuffer(b"".join(vectors), "<f4").reshape(len(rows), -1)
    return Evidence(np.array(owners), descriptors, np.array(yaws, np.float32), np.array(qualities, np.float32))


def _face(stored: bytes) -> Face:
    numbers = np.frombuffer(stored, "<f8")
    return Face(Box(*numbers[1:5].tolist()), numbers[5:].reshape(5, 2).astype(np.float32), float(numbers[0]))
