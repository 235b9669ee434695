"""The stored pictures, as JPEG."""

from streamproc.browsing_types import NotFoundError
from streamproc.library.database import Database

_CROPS = "SELECT jpeg FROM crops JOIN crop_pictures ON crop_id = id"


def face(db: Database, track: int) -> bytes:
    return _found(db.value(f"{_CROPS} WHERE track_id = ? ORDER BY quality DESC", [track]))


def crop(db: Database, id_: int) -> bytes:
    """A sample, or a crop of the footage. The people of the reference set are not for showing."""
    return _found(db.value(f"{_CROPS} WHERE id = ? AND reference_id IS NULL", [id_]))


def key_frame(db: Database, track: int) -> bytes:
    # A deleted track's frame may stay on the disk for a while.
    stored = db.value("SELECT 1 FROM tracks WHERE id = ?", [track]) and db.frame_path(track).exists()
    return _found(db.frame_path(track).read_bytes() if stored else None)


def camera(db: Database, name: str) -> bytes:
    return _found(db.value("SELECT jpeg FROM camera_views JOIN cameras USING (source_id) WHERE name = ?", [name]))


def _found(jpeg: bytes | None) -> bytes:
    if not jpeg:
        raise NotFoundError("The library has no such picture.")
    return jpeg
