"""The indexed files, as an export needs them: how long each is, and whether it is still what was indexed."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from streamproc.errors import MediaError, unreadable
from streamproc.library.database import Database
from streamproc.media.identity import fingerprint
from streamproc.types import Problem

_FILES = "SELECT path, size, modified_ns, fingerprint, coalesce(duration, 0) FROM files JOIN sources ON id = source_id"


class Footage(NamedTuple):
    path: Path
    size: int
    modified_ns: int
    fingerprint: str
    duration: float

    def verify(self) -> None:
        """Raise a `MediaError` if the file is gone or has changed. It is read only if it was touched."""
        try:
            status = self.path.stat()
            if status.st_size != self.size or (
                status.st_mtime_ns != self.modified_ns and fingerprint(self.path) != self.fingerprint
            ):
                raise MediaError("it has changed; index it again")
        except OSError as error:
            raise MediaError(unreadable(error)) from None


def every(db: Database) -> dict[Path, Footage]:
    found = (Footage(Path(os.fsdecode(path)), *rest) for path, *rest in db.execute(_FILES))
    return {footage.path: footage for footage in found}


def recorded_in(db: Database, first: float, last: float) -> set[Path]:
    """The files that overlap the period. One that is not yet read to its end lasts as far as its tracks go."""
    rows = db.execute(
        """SELECT path FROM files JOIN sources ON id = source_id WHERE coalesce(recorded, dated) BETWEEN
        ? - coalesce(duration, (SELECT max(end) FROM tracks WHERE source_id = sources.id), 0) AND ?""",
        [first, last],
    )
    return {Path(os.fsdecode(path)) for (path,) in rows}


def problem_with(indexed: Mapping[Path, Footage], path: Path) -> Problem | None:
    try:
        if path not in indexed:
            raise MediaError("it has just been moved; export again")
        indexed[path].verify()
    except MediaError as error:
        return Problem(path, str(error))
    return None


def at(db: Database, path: Path) -> Footage:
    row = db.execute(f"{_FILES} WHERE path = ?", [os.fsencode(path)]).fetchone()
    if not row:
        raise MediaError("it is not in the library; index it first")
    return Footage(path, *row[1:])
