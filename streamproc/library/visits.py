"""A camera's tracks, stored by their readers' keys, so that storing one twice does no harm."""

from collections.abc import Iterable

from streamproc.library import tracks
from streamproc.library.database import Database
from streamproc.vision.track import Track


def store(db: Database, source: int, key: str, revision: int, track: Track) -> int | None:
    """The track's id, which stays as the visit grows. None if this is no news, or the track was erased."""
    known = db.execute("SELECT revision, track_id FROM visits WHERE key = ?", [key]).fetchone()
    if known and (known[0] >= revision or known[1] is None):
        return None
    size = len(track.picture.jpeg) + sum(len(crop.jpeg) + crop.descriptor.nbytes for crop in track.crops)
    if known:
        tracks.replace(db, known[1], track)
        db.execute("UPDATE visits SET revision = ?, end = ?, bytes = ? WHERE key = ?", [revision, track.end, size, key])
        return int(known[1])
    track_id = tracks.add(db, source, track)
    db.insert("visits", key=key, revision=revision, end=track.end, track_id=track_id, bytes=size)
    return track_id


def extend(db: Database, key: str, end: float) -> None:
    """The face is still there."""
    for (track,) in db.execute(
        "UPDATE visits SET end = ? WHERE key = ? AND end < ? RETURNING track_id", [end, key, end]
    ).fetchall():
        db.execute("UPDATE tracks SET end = ? WHERE id = ?", [end, track])


def withdraw(db: Database, keys: Iterable[str], into: int, end: float) -> list[int]:
    """Remove the visits that turned out to be part of the track `into`. Gives the ids of their tracks."""
    gone = []
    for key in keys:
        db.execute("INSERT OR IGNORE INTO visits (key, revision, end, bytes) VALUES (?, 0, ?, 0)", [key, end])
        if (track := track_of(db, key)) is not None:
            db.execute("UPDATE events SET track_id = ? WHERE track_id = ?", [into, track])
            gone.append(track)
    tracks.remove(db, gone)
    return gone


def track_of(db: Database, key: str) -> int | None:
    track: int | None = db.value("SELECT track_id FROM visits WHERE key = ?", [key])
    return track
