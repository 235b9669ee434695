"""Letting cameras' appearances expire. Enrolled samples and indexed files never do."""

import json
import os
from contextlib import suppress

from streamproc.events import Retention
from streamproc.library import group_faces, outbox, tracks, training
from streamproc.library.database import DATABASE_NAME, Database
from streamproc.settings import live

_DAY = 24 * 3600
_OVER = f"""visits JOIN tracks ON tracks.id = track_id
    JOIN cameras ON cameras.source_id = tracks.source_id AND visits.end + visit_gap + {live.SILENT_S} < ?"""
"""A visit that may still be going on stays."""
_NAMED = "(was_named OR status = 'named')"


def limits(db: Database) -> Retention:
    return Retention(**{"unknown_days": live.UNKNOWN_DAYS} | json.loads(db.value("SELECT retention FROM state")))


def set_limits(db: Database, wanted: Retention) -> None:
    db.execute("UPDATE state SET retention = ?", [json.dumps(wanted._asdict())])


def expire(db: Database, now: float) -> bool:
    """Remove a batch of what is past the limits. True if more may be."""
    with db.writing():
        wanted = limits(db)
        gone = _too_old(db, wanted, now) or _too_much(db, wanted, now)
        for track in gone:
            # Before the commit, which on a full disk needs the room.
            db.frame_path(track).unlink(missing_ok=True)
        tracks.remove(db, gone)
        if gone:
            group_faces.refresh(db)
            # Reference copies go with their tracks, and so must what was trained on them.
            training.drop_outdated_model(db)
        _forget_bookkeeping(db, wanted, now)
    if gone:
        db.shrink()
    return bool(gone)


def library_size(db: Database) -> tuple[int, int]:
    """Its tracks, and its bytes."""
    size = sum(path.stat().st_size for path in db.folder.glob(f"{DATABASE_NAME}*"))
    with os.scandir(db.frames) as frames:
        for frame in frames:
            with suppress(FileNotFoundError):
                size += frame.stat().st_size
    return db.value("SELECT count(*) FROM tracks"), size


def _too_old(db: Database, wanted: Retention, now: float) -> list[int]:
    unknown, named = (now - days * _DAY if days else 0 for days in (wanted.unknown_days, wanted.named_days))
    rows = db.execute(
        f"SELECT track_id FROM {_OVER} WHERE visits.end < ? AND visits.end < iif({_NAMED}, ?, ?) LIMIT ?",
        [now, max(unknown, named), named, unknown, live.RETENTION_BATCH],
    )
    return [track for (track,) in rows]


def _too_much(db: Database, wanted: Retention, now: float) -> list[int]:
    """The unknown go first, and among equals the oldest."""
    if not wanted.max_bytes:
        return []
    excess, gone = db.value("SELECT total(bytes) FROM visits WHERE track_id IS NOT NULL") - wanted.max_bytes, []
    query = f"SELECT track_id, bytes FROM {_OVER} ORDER BY {_NAMED}, visits.end LIMIT ?"
    for track, size in db.execute(query, [now, live.RETENTION_BATCH]).fetchall() if excess > 0 else ():
        if excess > 0:
            gone.append(track)
            excess -= size
    return gone


def _forget_bookkeeping(db: Database, wanted: Retention, now: float) -> None:
    outbox.drop_abandoned(db)
    settled = now - live.TOMBSTONE_DAYS * _DAY
    db.execute("DELETE FROM visits WHERE track_id IS NULL AND end < ?", [settled])
    db.execute("DELETE FROM erasures WHERE fingerprint GLOB 'camera:*' AND end < ?", [settled])
    db.execute("DELETE FROM events WHERE time < ?", [now - live.EVENT_DAYS * _DAY])
    db.execute("DELETE FROM camera_views WHERE time < ?", [now - min(wanted.unknown_days or 1, 1) * _DAY])
    db.execute("DELETE FROM spells WHERE end < ?", [now - live.OUTAGE_DAYS * _DAY])
