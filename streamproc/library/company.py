"""Who is in view at once, and keeping one person's face out of another's stored pictures."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.library import crops, tracks
from streamproc.library.appearances import source_of
from streamproc.library.database import LISTED, Database
from streamproc.vision.redaction import Erasure, redacted, redacted_crop, redacted_frame
from streamproc.vision.track import Track, box_at

_OWN_AND_COPIES = """track_id = ?1 OR copied_from = ?1 OR enrolment_id IN (
    SELECT id FROM enrolments JOIN corrected_tracks USING (correction_id) WHERE corrected_tracks.track_id = ?1)"""


class Place(NamedTuple):
    """Where in the library a face was."""

    source: int
    erasure: Erasure


def places_of(db: Database, ids: Iterable[int]) -> list[Place]:
    rows = db.execute(f"SELECT source_id, start, end, path FROM tracks WHERE id IN {LISTED}", [json.dumps(list(ids))])
    return [Place(source, Erasure(start, end, tracks.unpack_path(path))) for source, start, end, path in rows]


def boxes(db: Database, source: int, time: float) -> list[Box]:
    """Those of the faces that have a track at this moment."""
    return [box_at(place.erasure.path, time) for place in places_of(db, tracks.during(db, source, time, time))]


def around(db: Database, places: Iterable[Place]) -> dict[int, list[Erasure]]:
    """The tracks whose pictures may show a face at one of these places, each with those that it may show."""
    found, pad = defaultdict(list), settings.REDACTION_PAD_S
    for source, theirs in groupby(sorted(places), lambda place: place.source):
        # One query for all: a camera has years of tracks.
        rows = db.execute("SELECT id, start, end FROM tracks WHERE source_id = ?", [source]).fetchall()
        ids, starts, ends = np.array(rows).reshape(-1, 3).T
        for _, erasure in theirs:
            for track in ids[(starts <= erasure.end + pad) & (ends >= erasure.start - pad)]:
                found[int(track)].append(erasure)
    return found


def oldest_first(db: Database, cameras_only: bool) -> list[int]:
    query = "SELECT id FROM tracks WHERE NOT ? OR source_id IN (SELECT source_id FROM cameras) ORDER BY id"
    return [track for (track,) in db.execute(query, [cameras_only])]


def stored(db: Database, track: int) -> Track | None:
    """For a reader that holds no lock: None if the track is gone, and else all of it as of one moment."""
    with db.reading():
        return tracks.load(db, track) if source_of(db, track) else None


def alone(db: Database, track: int) -> Track:
    """The track, with the faces of all other tracks painted out of its pictures. For copies that outlive them."""
    loaded, pad = tracks.load(db, track), settings.REDACTION_PAD_S
    others = set(tracks.during(db, source_of(db, track) or 0, loaded.start - pad, loaded.end + pad)) - {track}
    return redacted(loaded, [place.erasure for place in places_of(db, others)])


def paint_out(db: Database, track: int, erasures: Sequence[Erasure]) -> int:
    """Paint over the track's pictures, and the samples and reference crops copied from it. Counts those changed."""
    ids = db.execute(f"SELECT id FROM crops WHERE {_OWN_AND_COPIES} ORDER BY track_id, id", [track]).fetchall()
    changed = [
        (jpeg, crop_id)
        for (crop_id,), (_, crop) in zip(ids, crops.load(db, "track_id", _OWN_AND_COPIES, track), strict=True)
        if (jpeg := redacted_crop(crop, erasures).jpeg) != crop.jpeg
    ]
    db.executemany("UPDATE crop_pictures SET jpeg = ? WHERE crop_id = ?", changed)
    loaded = tracks.load(db, track)
    if (frame := redacted_frame(loaded, erasures)) == loaded.picture.jpeg:
        return len(changed)
    db.write_frame(track, frame)
    return len(changed) + 1
