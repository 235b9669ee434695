"""Stored crops and their descriptors."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from streamproc.choice import Features
from streamproc.geometry import Box
from streamproc.library.database import LISTED, Database
from streamproc.recognition.evidence import SFACE_MAKER, Evidence
from streamproc.recognition.features import evidence
from streamproc.recognition.periods import Origin
from streamproc.settings.grouping import LEAST_SAMPLE_QUALITY
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face, Floats

Owner = Literal["track_id", "enrolment_id", "reference_id"]

_DESCRIPTORS = f"descriptors ON descriptors.crop_id = crops.id AND maker = '{SFACE_MAKER}'"
_DESCRIBED = f"crops CROSS JOIN {_DESCRIPTORS}"
# In this order, or SQLite would read every track's crops too.
_SAMPLES = f"enrolments CROSS JOIN crops ON enrolment_id = enrolments.id CROSS JOIN {_DESCRIPTORS}"


def add(db: Database, owner: Owner, owner_id: int, crops: Iterable[Crop], copied_from: int | None = None) -> None:
    for crop in crops:
        face = np.array([crop.face.score, *crop.face.box, *crop.face.landmarks.flat], "<f8").tobytes()
        crop_id = db.insert(
            "crops",
            **{owner: owner_id},
            copied_from=copied_from,
            time=crop.time,
            yaw=crop.yaw,
            quality=crop.quality,
            face=face,
        )
        db.insert("crop_pictures", crop_id=crop_id, jpeg=crop.jpeg)
        db.insert("descriptors", crop_id=crop_id, maker=SFACE_MAKER, vector=crop.descriptor.astype("<f4").tobytes())


def load(db: Database, owner: Owner, condition: str, *parameters: object) -> list[tuple[int, Crop]]:
    """The crops that meet an SQL condition, each with its owner's id."""
    rows = db.execute(
        f"""SELECT {owner}, time, face, yaw, quality, jpeg, vector FROM {_DESCRIBED}
        JOIN crop_pictures ON crop_pictures.crop_id = crops.id WHERE {condition} ORDER BY {owner}, crops.id""",
        parameters,
    )
    return [
        (owner_id, Crop(time, _face(face), yaw, quality, jpeg, np.frombuffer(vector, "<f4")))
        for owner_id, time, face, yaw, quality, jpeg, vector in rows
    ]


def of_track(db: Database, track: int) -> list[Crop]:
    return [crop for _, crop in load(db, "track_id", "track_id = ?", track)]


def samples(db: Database) -> list[tuple[int, int, Crop]]:
    """Every enrolled crop, with the ids of its person and of the file that it came from."""
    persons = dict(db.execute("SELECT id, person_id FROM enrolments"))
    owned = load(db, "enrolment_id", "enrolment_id IS NOT NULL")
    return [(persons[enrolment], enrolment, crop) for enrolment, crop in owned if enrolment in persons]


def of_people(db: Database, person: int | None = None) -> Evidence | None:
    """Every sample, or one person's, grouped by the person's id."""
    return _evidence(
        db.execute(
            f"""SELECT person_id, yaw, quality, vector FROM {_SAMPLES}
            WHERE {"person_id = :person" if person else "TRUE"}
            ORDER BY person_id, crops.id""",
            {"person": person},
        ).fetchall()
    )


def origins(db: Database) -> tuple[Origin, ...]:
    """One for each row of `of_people`."""
    query = f"SELECT year, filmed OR (year AND quality < ?) FROM {_SAMPLES} ORDER BY person_id, crops.id"
    rows = db.execute(query, [LEAST_SAMPLE_QUALITY])
    return tuple(Origin(year or 0, bool(filmed)) for year, filmed in rows)


def of_reference(db: Database) -> Evidence | None:
    """The reference set, grouped by the reference person's id."""
    return _evidence(
        db.execute(
            f"""SELECT reference_id, yaw, quality, vector FROM {_DESCRIBED}
            WHERE reference_id IS NOT NULL ORDER BY reference_id, crops.id"""
        ).fetchall()
    )


def of_tracks(db: Database, track_ids: Sequence[int], features: Features = "sface") -> Evidence | None:
    """Grouped by the track's id, each in the order of `of_track`."""
    listed = json.dumps(list(track_ids))
    # Only SFace descriptors are stored: the others are larger than the crops that they come from.
    if features != "sface":
        owned = load(db, "track_id", f"track_id IN {LISTED}", listed)
        return evidence(features, owned) if owned else None
    return _evidence(
        db.execute(
            f"""SELECT track_id, yaw, quality, vector FROM {_DESCRIBED}
            WHERE track_id IN {LISTED} ORDER BY track_id, crops.id""",
            [listed],
        ).fetchall()
    )


def unpack(vectors: Sequence[bytes]) -> Floats:
    """(n, d), from one or more stored vectors."""
    return np.frombuffer(b"".join(vectors), "<f4").reshape(len(vectors), -1)


def _evidence(rows: Sequence[tuple[int, float, float, bytes]]) -> Evidence | None:
    if not rows:
        return None
    owners, yaws, qualities, vectors = zip(*rows, strict=True)
    return Evidence(np.array(owners), unpack(vectors), np.array(yaws, np.float32), np.array(qualities, np.float32))


def _face(stored: bytes) -> Face:
    numbers = np.frombuffer(stored, "<f8")
    return Face(Box(*numbers[1:5].tolist()), numbers[5:].reshape(5, 2).astype(np.float32), float(numbers[0]))
