"""Footage of made-up people, put straight into a library, with faces as alike as a test needs them."""

from datetime import datetime
from itertools import count
from pathlib import Path

import numpy as np

from streamproc.geometry import Box
from streamproc.library import cameras, sources, tracks, visits
from streamproc.library.database import open_library
from streamproc.library.naming import Namer
from streamproc.media.jpeg import to_jpeg
from streamproc.pipeline.enrolment import enroll_samples
from streamproc.recognition.evidence import unit
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face
from streamproc.vision.track import Picture, Track, Waypoint

FACES = np.linalg.qr(np.random.default_rng(0).normal(size=(128, 128)))[0].astype(np.float32)
"""Of people who are nothing like each other."""
ADA, BEA, CY, DEE = FACES[:4]
JPEG = to_jpeg(np.full((32, 32, 3), 150, np.uint8), 50)


def like(face, similarity, otherwise):
    """A face with this cosine to `face`; `otherwise` is unlike it."""
    return similarity * face + np.sqrt(1 - similarity**2) * otherwise


def track(face, start=0.0, place=0, length=4.0, poor=False):
    box = Box(100 + 300 * place, 100, 100, 120)
    seen = Face(box, np.full((5, 2), box.centre, np.float32), 0.9)
    quality, descriptor = (0.3 if poor else 0.7), (unit(face) * (7 if poor else 12)).astype(np.float32)
    crops = [Crop(time, seen, 0.0, quality, JPEG, descriptor) for time in sorted({start, start + length})]
    return Track(
        start, start + length, [Waypoint(crop.time, box) for crop in crops], crops, Picture(JPEG, (1920, 1920))
    )


class Footage:
    def __init__(self, library):
        self.library, self._numbers = library, count(1)

    def open(self):
        return open_library(self.library.folder, create=True)

    def file(self, *found, year=2020, content=None):
        """Index a file with these tracks, and give their ids. The same `content` again is a new scan of it."""
        content = content or f"file {next(self._numbers)}"
        with self.open() as db, db.writing():
            db.execute("DELETE FROM sources WHERE fingerprint = ?", [content])
            source = sources.add(db, content).id
            sources.link(db, Path("/videos", content), source, 0, 0, datetime(year, 6, 1).timestamp())
            Namer(db).name(ids := [tracks.add(db, source, one) for one in found])
        return ids

    def each(self, *faces, year=2020, poor=False):
        """A file for each face."""
        return [self.file(track(face, poor=poor), year=year)[0] for face in faces]

    def visit(self, key, face, start=1.7e9, decided=None):
        with self.open() as db, db.writing():
            camera = cameras.register(db, "door", None, 10)
            stored = visits.store(db, camera, key, next(self._numbers), track(face, start))
            Namer(db).name([stored], decided)
        return stored

    def enroll(self, name, face):
        with self.open() as db:
            enroll_samples(db, name, Path("/a.jpg"), f"photo {next(self._numbers)}", track(face, length=0).crops)
            # As from a file, which leaves no history.
            db.execute("DELETE FROM changes WHERE kind = 'enroll'")

    def delete(self, *ids):
        with self.open() as db, db.writing():
            tracks.remove(db, ids)

    def rows(self, query, *parameters):
        with self.open() as db:
            return db.execute(query, parameters).fetchall()

    def names(self, *ids):
        named = dict(
            self.rows("SELECT tracks.id, name FROM tracks JOIN people ON people.id = person_id AND status = 'named'")
        )
        return [named.get(id_) for id_ in ids]

    def groups(self, *ids):
        return list(map(dict(self.rows("SELECT id, group_id FROM tracks")).get, ids))

    def group(self, id_):
        return self.groups(id_)[0]
