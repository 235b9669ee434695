"""Matching the files on disk with what the library knows, reading as little as possible."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from streamproc.library import sources
from streamproc.library.database import Database
from streamproc.library.sources import KnownFile, Source
from streamproc.media.dates import date_in_name
from streamproc.media.discovery import MediaFile
from streamproc.media.identity import checksum, fingerprint

Change = Literal["none", "path", "content"]


@dataclass
class _Whereabouts:
    """Of one source, as the run first found them: with many copies, asking for each would take ages."""

    absent: list[Path]
    dated: float


class Reconciler:
    """For one run."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._seen: set[str] = set()
        self._whereabouts: dict[int, _Whereabouts] = {}
        self.relinked: set[int] = set()
        """The known sources whose files have changed, and perhaps their dates with them."""

    def reconcile(self, file: MediaFile) -> tuple[Source, Change]:
        """Link the file to the source that has its content, which may be a new one."""
        db = self._db
        self._seen.add(str(file.path))
        known = sources.known_file(db, file.path)
        if known and (known.size, known.modified_ns) == (file.size, file.modified_ns):
            return known.source, "none"
        content = fingerprint(file.path)
        whole = checksum(file.path) if _needs_checksum(db, known, content) else None
        with db.writing():
            matches = [source for source in sources.with_fingerprint(db, content) if whole in (None, source.checksum)]
            source = matches[0] if matches else sources.add(db, content)
            was_there = known is not None and known.source.id == source.id
            self._link(file, source.id, may_have_moved=not was_there)
        if matches:
            self.relinked.add(source.id)
        return source, "content" if not matches else "none" if was_there else "path"

    def drop_deleted_copies(self) -> None:
        """Stop listing a path that is gone from its folder, if another holds the same content."""
        for source, paths in sources.copies(self._db).items():
            deleted = [path for path in paths if path not in self._seen and _is_deleted(path)]
            for path in deleted if len(deleted) < len(paths) else []:
                sources.unlink(self._db, Path(path))
                self.relinked.add(source)

    def changed_meanwhile(self, source: Source, file: MediaFile) -> str | None:
        """After its scan, which may then be of any mixture, and is asked for again. Gives what to tell the user."""
        try:
            status = file.path.stat()
        except OSError:
            return None
        if (status.st_size, status.st_mtime_ns) == (file.size, file.modified_ns):
            return None
        with self._db.writing():
            sources.ask_for_scan(self._db, source.id)
        return "it changed while it was read; if it is being copied or recorded, run again when that is done"

    def _link(self, file: MediaFile, source: int, may_have_moved: bool) -> None:
        modified = file.modified_ns / 1e9
        if source not in self._whereabouts:
            files = sources.files_of(self._db, source)
            absent = [path for path in files if not os.path.exists(path)]
            self._whereabouts[source] = _Whereabouts(absent, min(files.values(), default=modified))
        earlier = self._whereabouts[source]
        # A move or a copy resets the modification time; the recording's date stays.
        dated = date_in_name(file.path.name) or min(earlier.dated, modified)
        earlier.dated = min(earlier.dated, dated)
        # A move leaves one place. Any other that is absent may be on a disk that is unplugged.
        if may_have_moved and earlier.absent:
            left = max(earlier.absent, key=lambda path: (_is_deleted(str(path)), path.name == file.path.name))
            earlier.absent.remove(left)
            sources.unlink(self._db, left)
        sources.link(self._db, file.path, source, file.size, file.modified_ns, dated)


def _needs_checksum(db: Database, known: KnownFile | None, content: str) -> bool:
    """A fingerprint can miss an edit that keeps the size, such as a change of rotation."""
    return (known is not None and known.source.fingerprint == content) or len(sources.with_fingerprint(db, content)) > 1


def _is_deleted(path: str) -> bool:
    """An unplugged disk leaves no folder, or an empty one. A link to it stays."""
    with suppress(OSError):
        try:
            os.lstat(path)
        except FileNotFoundError:
            with os.scandir(os.path.dirname(path)) as others:
                return any(others)
    return False
