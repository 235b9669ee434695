"""Copying a library that is in use. Writers wait only for the key frames that changed during the copy."""

import os
import sqlite3
import time
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path

from streamproc.library.database import DATABASE_NAME, FRAMES_NAME, Database, open_library, write_private
from streamproc.library.new_folder import new_folder

_Version = tuple[int, int, int]


def make(db: Database, out: Path) -> None:
    """The trained model and the cached clips are left out: both are made again when needed."""
    with open_library(db.folder) as snapshot, new_folder(out, db.folder) as copy, ExitStack() as moment:
        (frames := copy / FRAMES_NAME).mkdir(0o700)
        copied = _copy_frames(db, frames, {})
        with db.writing() if db.is_writable else nullcontext():
            _copy_frames(db, frames, copied)
            moment.enter_context(snapshot.reading())
        try:
            snapshot.copy_to(copy / DATABASE_NAME)
        except sqlite3.OperationalError as error:
            raise OSError(None, str(error)) from None
    if db.is_writable:
        db.execute("REPLACE INTO backups VALUES (?, ?)", [os.fsencode(out), time.time()])


def places(db: Database) -> list[Path]:
    """Where backups were written, the latest first."""
    return [Path(os.fsdecode(path)) for (path,) in db.execute("SELECT path FROM backups ORDER BY time DESC")]


def _copy_frames(db: Database, into: Path, copied: dict[str, _Version]) -> dict[str, _Version]:
    """Bring the copy up to date with the tracks' key frames. Gives the version of each file in it."""
    current = {}
    for (track,) in db.execute("SELECT id FROM tracks").fetchall():
        frame = db.frame_path(track)
        with suppress(FileNotFoundError):
            status = frame.stat()
            version = status.st_ino, status.st_mtime_ns, status.st_size
            if copied.get(frame.name) != version:
                write_private(into / frame.name, frame.read_bytes())
            current[frame.name] = version
    for name in copied.keys() - current.keys():
        (into / name).unlink()
    return current
