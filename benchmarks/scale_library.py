"""A large library, made up in seconds: 500 people and some strangers, in 20 years of files and on four cameras.

Faces follow the statistics of CFP's descriptors. Each identity is drawn from the spread between its people, and each
track departs from it as one real photo departs from its person, with that photo's yaw and quality.
The person who is seen most has Grace's face, and the second stranger has Eileen's, so that real photos find them.
The crops' pictures are placeholders, and there are no key frames and no videos.
"""

import hashlib
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

import numpy as np

from benchmarks.datasets import cfp
from benchmarks.harness import scratch
from sample.model_copies import ROOT, model_copies
from sample.portraits import Portrait, eileen, grace
from streamproc import Library, settings
from streamproc.library import formats
from streamproc.library.database import DATABASE_NAME, open_library
from streamproc.media.jpeg import to_jpeg
from streamproc.recognition.evidence import SFACE_MAKER, unit

PEOPLE, SAMPLES, CAMERAS = 500, 3, 4
TRACKS_PER_STRANGER, STRANGERS_SHARE, CAMERAS_SHARE = 10, 0.25, 0.2
_LAST_DAY, _YEAR = 1_790_000_000, 365 * 86400
_SCHEMA = Path(formats.__file__).with_name("schema")
_FACE = np.array([0.9, 900, 400, 120, 150, 930, 450, 990, 450, 960, 480, 935, 510, 985, 510], "<f8").tobytes()


def synthetic(tracks: int) -> Path:
    """The library's folder, named and grouped by the product. It is cached: copy it before changing it."""
    makers = (
        file for part in ("library", "recognition", "settings") for file in (ROOT / "streamproc" / part).rglob("*")
    )
    code = b"".join(file.read_bytes() for file in sorted(makers) if file.suffix in (".py", ".sql"))
    version = hashlib.sha256(code).hexdigest()[:8]
    folder = ROOT / ".cache" / "scale" / f"{tracks}-{version}"
    if not folder.exists():
        for outdated in folder.parent.glob(f"{tracks}-*"):
            shutil.rmtree(outdated)
        partial = unnamed(tracks, folder.with_suffix(".part"))
        Library(partial).update_names()
        partial.rename(folder)
    return folder


def unnamed(tracks: int, folder: Path) -> Path:
    """A new library in `folder`, in which nothing is named or grouped yet."""
    raw = ROOT / ".cache" / "scale" / f"raw-{tracks}.db"
    if not raw.exists():
        raw.parent.mkdir(parents=True, exist_ok=True)
        raw.with_suffix(".part").unlink(missing_ok=True)
        with closing(sqlite3.connect(raw.with_suffix(".part"))) as connection:
            _Builder(connection).build(tracks)
        raw.with_suffix(".part").rename(raw)
    folder.mkdir(parents=True)
    shutil.copy(raw, folder / DATABASE_NAME)
    with open_library(folder, create=True) as db, db.writing():
        for source in range(1, CAMERAS + 1):
            db.insert("cameras", source_id=source, name=f"camera-{source}", visit_gap=10)
    return folder


def _direction(portrait: Portrait) -> np.ndarray:
    with scratch() as folder, Library(folder, model_copies()).photo_reader() as reader:
        (folder / "a.jpg").write_bytes(to_jpeg(portrait.head, 90))
        return unit(reader.read(folder / "a.jpg").alone(None).best.descriptor)


class _Builder:
    """Writes format 1, which never changes, so that the slow part is done once."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db, self._random = connection, np.random.default_rng(0)
        self._crop_ids, self._track_ids = count(1), count(1)
        self._jpeg = to_jpeg(np.full((16, 16, 3), 150, np.uint8), 50)
        owners, self._photos = zip(*cfp(range(1, 251)), strict=True)
        vectors = np.array([photo.descriptor for photo in self._photos])
        self._means = np.array([vectors[np.equal(owners, person)].mean(0) for person in range(1, 251)])
        self._departures = vectors - self._means[np.subtract(owners, 1)]

    def build(self, tracks: int) -> None:
        db, random = self._db, self._random
        db.executescript("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        db.executescript((_SCHEMA / "1-files.sql").read_text())
        db.executescript(f"PRAGMA application_id = {formats.APPLICATION_ID}; PRAGMA user_version = 1;")
        strangers = round(tracks * STRANGERS_SHARE / TRACKS_PER_STRANGER)
        spread = np.cov(self._means.T)
        self._identities = random.multivariate_normal(self._means.mean(0), spread, PEOPLE + strangers)
        for identity, portrait in ((0, grace()), (PEOPLE + 1, eileen())):
            self._identities[identity] = np.linalg.norm(self._identities[identity]) * _direction(portrait)
        # A few people are seen far more often than the rest.
        known, unknown = 1 / np.arange(2, PEOPLE + 2), 1 / np.arange(5, strangers + 5)
        shares = np.r_[(1 - STRANGERS_SHARE) * known / known.sum(), STRANGERS_SHARE * unknown / unknown.sum()]
        cast = iter(random.choice(len(shares), 2 * tracks, p=shares).tolist())
        for person in range(1, PEOPLE + 1):
            self._enrol(person)
        on_camera = round(tracks * CAMERAS_SHARE / CAMERAS)
        for source in range(1, CAMERAS + 1):
            self._source(source, f"camera:camera-{source}", None, 0)
            for start in np.sort(random.uniform(_LAST_DAY - _YEAR, _LAST_DAY, on_camera)).tolist():
                self._track(source, next(cast), start, start + 8)
        left, sources = tracks - on_camera * CAMERAS, count(CAMERAS + 1)
        while left:
            left -= self._file(next(sources), cast, min(left, random.geometric(0.1)))
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")

    def _enrol(self, person: int) -> None:
        name = f"Person {person}"
        self._db.execute("INSERT INTO people VALUES (?, ?, ?)", [person, name, name.lower()])
        self._db.execute("INSERT INTO enrolments VALUES (?, ?, ?, ?, NULL)", [person, person, b"/people/a.jpg", name])
        for _ in range(SAMPLES):
            while abs(self._photos[photo := self._random.integers(len(self._photos))].yaw) > 30:
                pass
            self._crops(None, person, person - 1, photo, 0, 1)

    def _file(self, source: int, cast: Iterator[int], tracks: int) -> int:
        random, recorded = self._random, self._random.uniform(_LAST_DAY - 20 * _YEAR, _LAST_DAY)
        free_from = {next(cast): 0.0 for _ in range(1 + tracks // 4)}
        people = list(free_from)
        self._source(source, f"file {source}", 20.0 * tracks, recorded)
        path = f"/videos/{1970 + int(recorded // _YEAR)}/clip {source}.mp4".encode()
        self._db.execute("INSERT INTO files VALUES (?, ?, 0, 0, ?)", [path, source, recorded])
        for choice, pause, length in random.random((tracks, 3)).tolist():
            person = people[int(choice * len(people))]
            start = free_from[person] + (0.3 if pause < 0.3 else 10 * pause)
            free_from[person] = start + 1 + 8 * length
            self._track(source, person, start, free_from[person])
        return tracks

    def _source(self, source: int, fingerprint: str, duration: float | None, recorded: float) -> None:
        values = source, fingerprint, settings.SCAN_VERSION, duration, recorded
        self._db.execute("INSERT INTO sources VALUES (?, ?, ?, 1, NULL, ?, ?)", values)

    def _track(self, source: int, identity: int, start: float, end: float) -> None:
        track, photo = next(self._track_ids), self._random.integers(len(self._photos))
        box = 100 + identity % 11 * 150, 400, 120, 150
        path = np.array([start, *box, end, *box], "<f8").tobytes()
        self._db.execute(
            "INSERT INTO tracks VALUES (?, ?, ?, ?, 'unclear', NULL, 0, 1, ?, ?, ?, ?, ?, ?, ?, 1920, 1080, ?)",
            [track, source, start, end, start, *box, self._photos[photo].yaw, self._photos[photo].quality, path],
        )
        self._crops(track, None, identity, photo, start, 1 + track % 5)

    def _crops(
        self, track: int | None, enrolment: int | None, identity: int, photo: int, time: float, number: int
    ) -> None:
        others = self._departures[self._random.integers(len(self._photos), size=number)]
        like = self._photos[photo]
        for vector in (self._identities[identity] + 0.95 * self._departures[photo] + 0.45 * others).astype("<f4"):
            crop = next(self._crop_ids)
            values = crop, track, enrolment, time, like.yaw, like.quality, _FACE
            self._db.execute("INSERT INTO crops VALUES (?, ?, ?, NULL, ?, ?, ?, ?)", values)
            self._db.execute("INSERT INTO crop_pictures VALUES (?, ?)", [crop, self._jpeg])
            self._db.execute("INSERT INTO descriptors VALUES (?, ?, ?)", [crop, SFACE_MAKER, vector.tobytes()])
