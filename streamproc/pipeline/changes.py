"""Matching the files on disk with what the library knows, reading as little as possible."""

import os
from typing import Literal

from streamproc.library import sources
from streamproc.library.database import Database
from streamproc.library.sources import KnownFile, Source
from streamproc.media.dates import date_in_name
from streamproc.media.discovery import MediaFile
from streamproc.media.identity import checksum, fingerprint

Change = Literal["none", "path", "content"]


def reconcile(db: Database, file: MediaFile) -> tuple[Source, Change]:
    """Link the file to the source that has its content, which may be a new one."""
    known = sources.known_file(db, file.path)
    if known and (known.size, known.modified_ns) == (file.size, file.modified_ns):
        return known.source, "none"
    content = fingerprint(file.path)
    whole = checksum(file.path) if _needs_checksum(db, known, content) else None
    with db.writing():
        matches = [source for source in sources.with_fingerprint(db, content) if whole in (None, source.checksum)]
        source = matches[0] if matches else sources.add(db, content)
        dated = file.modified_ns / 1e9
        for path, earlier in sources.files_of(db, source.id).items():
            # A move or a copy resets the modification time; the recording's date stays.
            dated = min(dated, earlier)
            if not os.path.exists(path):
                sources.unlink(db, path)
        sources.link(db, file.path, source.id, file.size, file.modified_ns, date_in_name(file.path.name) or dated)
    if not matches:
        return source, "content"
    return source, "none" if known and known.source.id == source.id else "path"


def _needs_checksum(db: Database, known: KnownFile | None, content: str) -> bool:
    """A fingerprint can miss an edit that keeps the size, such as a change of rotation."""
    return (known is not None and known.source.fingerprint == content) or len(sources.with_fingerprint(db, content)) > 1


def drop_missing_copies(db: Database) -> None:
    """Stop listing a path that is gone from its folder, if another holds the same content."""
    for source in sources.with_copies(db):
        paths = list(sources.files_of(db, source))
        missing = [path for path in paths if not os.path.exists(path) and os.path.isdir(path.parent)]
        for path in missing if len(missing) < len(paths) else []:
            sources.unlink(db, path)
