"""What has been indexed, where it lies, and how far its scan has come."""

import os
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from streamproc import settings
from streamproc.library.database import Database


class Source(NamedTuple):
    id: int
    fingerprint: str
    checksum: str | None
    is_current: bool
    """Whether it has been read to its end, by a scan as good as this one."""


class KnownFile(NamedTuple):
    source: Source
    size: int
    modified_ns: int
    dated: float


# Erasures cover what a scan saw. A better scan would see more of the forgotten face, and store it.
_HAS_ERASURES = "EXISTS (SELECT 1 FROM erasures WHERE erasures.fingerprint = sources.fingerprint)"
_IS_CURRENT = f"complete AND (scan_version >= {settings.SCAN_VERSION} OR (scan_version > 0 AND {_HAS_ERASURES}))"
_SOURCE = f"sources.id, fingerprint, checksum, {_IS_CURRENT}"


def known_file(db: Database, path: Path) -> KnownFile | None:
    row = db.execute(
        f"SELECT {_SOURCE}, size, modified_ns, dated FROM files JOIN sources ON sources.id = source_id WHERE path = ?",
        [os.fsencode(path)],
    ).fetchone()
    return KnownFile(Source(*row[:4]), *row[4:]) if row else None


def with_fingerprint(db: Database, fingerprint: str) -> list[Source]:
    """The newest first. There are several only after an edit that the fingerprint missed."""
    rows = db.execute(f"SELECT {_SOURCE} FROM sources WHERE fingerprint = ? ORDER BY id DESC", [fingerprint])
    return [Source(*row) for row in rows]


def add(db: Database, fingerprint: str) -> Source:
    source = db.insert("sources", fingerprint=fingerprint, scan_version=settings.SCAN_VERSION)
    return Source(source, fingerprint, None, False)


def files_of(db: Database, source: int) -> dict[Path, float]:
    """Each path, with its date."""
    rows = db.execute("SELECT path, dated FROM files WHERE source_id = ?", [source])
    return {Path(os.fsdecode(path)): dated for path, dated in rows}


def copies(db: Database) -> dict[int, list[str]]:
    """The paths of each source that has several."""
    several = "SELECT source_id FROM files GROUP BY source_id HAVING count(*) > 1"
    rows = db.execute(f"SELECT source_id, path FROM files WHERE source_id IN ({several}) ORDER BY source_id")
    return {source: [os.fsdecode(path) for _, path in same] for source, same in groupby(rows, itemgetter(0))}


def under(db: Database, roots: Iterable[Path]) -> list[int]:
    """The source of each file at or below any of the roots."""
    found: dict[bytes, int] = {}
    query = "SELECT path, source_id FROM files WHERE path = ? OR path > ? AND path < ?"
    for root in map(os.fsencode, roots):
        prefix = os.path.join(root, b"")
        found.update(db.execute(query, [root, prefix, prefix[:-1] + bytes([prefix[-1] + 1])]))
    return list(found.values())


def link(db: Database, path: Path, source: int, size: int, modified_ns: int, dated: float) -> None:
    db.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", [os.fsencode(path), source, size, modified_ns, dated])


def unlink(db: Database, path: Path) -> None:
    db.execute("DELETE FROM files WHERE path = ?", [os.fsencode(path)])


def drop_unlinked(db: Database) -> int:
    """Delete the sources that no file holds any more, and count them."""
    held = "SELECT source_id FROM files UNION SELECT source_id FROM cameras"
    return db.execute(f"DELETE FROM sources WHERE id NOT IN ({held})").rowcount


def ask_for_scan(db: Database, source: int) -> None:
    """What is stored stays until the next scan begins."""
    db.execute("UPDATE sources SET scan_version = 0 WHERE id = ?", [source])


def begin_scan(db: Database, source: int, checksum: str, duration: float, recorded: float | None) -> None:
    """What an older scan stored goes; what an interrupted one stored stays."""
    if db.value("SELECT scan_version < ? FROM sources WHERE id = ?", [settings.SCAN_VERSION, source]):
        db.execute("DELETE FROM tracks WHERE source_id = ?", [source])
        db.execute("DELETE FROM stretches WHERE source_id = ?", [source])
        db.execute("UPDATE sources SET complete = 0, scan_version = ? WHERE id = ?", [settings.SCAN_VERSION, source])
    db.execute(
        "UPDATE sources SET checksum = ?, duration = ?, recorded = ? WHERE id = ?",
        [checksum, duration, recorded, source],
    )


def is_being_scanned(db: Database, source: int) -> bool:
    """False once another run has completed or dropped it."""
    return bool(db.value("SELECT NOT complete FROM sources WHERE id = ?", [source]))


def stored_stretches(db: Database, source: int) -> dict[int, str | None]:
    """Each stretch's number, with the problem met in it."""
    return dict(db.execute("SELECT number, problem FROM stretches WHERE source_id = ? ORDER BY number", [source]))


def add_stretch(db: Database, source: int, number: int, problem: str | None) -> bool:
    """False if another run has stored it."""
    return bool(db.execute("INSERT OR IGNORE INTO stretches VALUES (?, ?, ?)", [source, number, problem]).rowcount)


def complete(db: Database, source: int) -> None:
    db.execute("UPDATE sources SET complete = 1 WHERE id = ?", [source])
    db.execute("DELETE FROM stretches WHERE source_id = ?", [source])
