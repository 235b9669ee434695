"""Stored tracks, and the decisions about them."""

import struct
from collections.abc import Iterable

from streamproc import settings
from streamproc.geometry import Box
from streamproc.library import crops, track_faces
from streamproc.library.database import Database
from streamproc.recognition.decision import Decision
from streamproc.settings import grouping
from streamproc.vision.track import Picture, Track, Waypoint, box_at

_WAYPOINT = struct.Struct("<5d")


def add(db: Database, source: int, track: Track) -> int:
    track_id = db.insert("tracks", source_id=source, **_columns(track))
    replace_pictures(db, track_id, track)
    _inherit_corrections(db, source, track_id, track)
    return track_id


def _inherit_corrections(db: Database, source: int, track_id: int, track: Track) -> None:
    """Those that were made of an earlier scan's track, if this one is at the same place for most of the shorter."""
    for correction, start, end, stored in db.execute(
        """SELECT id, start, end, path FROM corrections
        WHERE fingerprint = (SELECT fingerprint FROM sources WHERE id = ?) AND end >= ? AND start <= ?""",
        [source, track.start, track.end],
    ).fetchall():
        first, last = max(start, track.start), min(end, track.end)
        middle = (first + last) / 2
        in_place = box_at(unpack_path(stored), middle).iou(box_at(track.path, middle)) > settings.SAME_FACE_IOU
        if in_place and 2 * (last - first) >= min(end - start, track.end - track.start):
            db.insert("corrected_tracks", track_id=track_id, correction_id=correction)


def replace(db: Database, track_id: int, track: Track) -> None:
    columns = _columns(track)
    changes = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE tracks SET {changes} WHERE id = ?", [*columns.values(), track_id])
    replace_pictures(db, track_id, track)


def _columns(track: Track) -> dict[str, object]:
    best = track.best
    x, y, width, height = best.face.box.intersection(Box(0, 0, *track.picture.frame_size)).rounded()
    return {
        "start": track.start,
        "end": track.end,
        "key_time": best.time,
        "key_x": x,
        "key_y": y,
        "key_width": width,
        "key_height": height,
        "key_yaw": best.yaw,
        "key_quality": best.quality,
        "frame_width": track.picture.frame_size[0],
        "frame_height": track.picture.frame_size[1],
        "path": pack_path(track.path),
    }


def load(db: Database, track: int) -> Track:
    start, end, path, width, height = db.execute(
        "SELECT start, end, path, frame_width, frame_height FROM tracks WHERE id = ?", [track]
    ).fetchone()
    frame = db.frame_path(track)
    # A key frame that the user deleted is no reason to lose the track.
    picture = Picture(frame.read_bytes() if frame.exists() else b"", (width, height))
    return Track(start, end, unpack_path(path), crops.of_track(db, track), picture)


def replace_pictures(db: Database, track_id: int, track: Track) -> None:
    db.execute("DELETE FROM crops WHERE track_id = ?", [track_id])
    crops.add(db, "track_id", track_id, track.crops)
    track_faces.store(db, [track_id])
    db.write_frame(track_id, track.picture.jpeg)


def remove(db: Database, track_ids: Iterable[int]) -> None:
    """Their key frames go at the next `Database.tidy`, so that a rollback loses none."""
    db.executemany("DELETE FROM tracks WHERE id = ?", [(track,) for track in track_ids])


def during(db: Database, source: int, start: float, end: float) -> list[int]:
    # The longest track, and a second for rounding, bounds the search among a camera's years of them.
    rows = db.execute(
        """SELECT id FROM tracks WHERE source_id = ?1 AND end >= ?2
        AND start BETWEEN ?2 - 1 - (SELECT max(end - start) FROM tracks WHERE source_id = ?1) AND ?3
        ORDER BY start, key_x""",
        [source, start, end],
    )
    return [track for (track,) in rows]


def all_ids(db: Database) -> list[int]:
    return [track for (track,) in db.execute("SELECT id FROM tracks ORDER BY id")]


def record(db: Database, decisions: Iterable[tuple[int, Decision]]) -> None:
    db.executemany(
        f"""UPDATE tracks SET (status, person_id, score, threshold) = (?1, ?2, ?3, ?4)
        WHERE id = ?5 AND ((status, person_id) IS NOT (?1, ?2)
            OR abs(score - ?3) > {grouping.SAME_SCORE} OR abs(threshold - ?4) > {grouping.SAME_THRESHOLD})""",
        [(*decision, track) for track, decision in decisions],
    )


def pack_path(path: Iterable[Waypoint]) -> bytes:
    return b"".join(_WAYPOINT.pack(time, *box) for time, box in path)


def unpack_path(stored: bytes) -> list[Waypoint]:
    return [Waypoint(time, Box(*box)) for time, *box in _WAYPOINT.iter_unpack(stored)]
