"""Looking for what is left of someone: their bytes, and their face."""

import json
import sqlite3
from contextlib import closing
from functools import cache

from sample.model_copies import model_copies
from streamproc.library import crops
from streamproc.library.database import open_library
from streamproc.media.frame import Frame
from streamproc.media.jpeg import from_jpeg
from streamproc.pipeline.jobs import networks
from streamproc.pipeline.tools import Tools
from streamproc.recognition.evidence import unit
from streamproc.vision.crop import Crop

JPEG = b"\xff\xd8\xff"


def files_in(folder):
    return [path.read_bytes() for path in folder.rglob("*") if path.is_file()]


def pictures_in(folder):
    """Every JPEG: in a file, or in any cell of any table."""
    contents = files_in(folder)
    if (folder / "library.db").exists():
        with closing(sqlite3.connect(folder / "library.db")) as connection:
            for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                contents += [cell for row in connection.execute(f"SELECT * FROM {table}") for cell in row]
    return [content for content in contents if isinstance(content, bytes) and content.startswith(JPEG)]


def traces_of(library, name, portrait):
    """Their name, and a piece of each of their descriptors and of each picture that shows them."""
    with open_library(library.folder) as db:
        theirs = "SELECT tracks.id FROM tracks JOIN people ON people.id = person_id WHERE name = ? AND status = 'named'"
        vectors = [row[0] for row in db.execute(f"SELECT vector FROM track_faces WHERE track_id IN ({theirs})", [name])]
        stored = [crop for _, crop in crops.load(db, "track_id", f"track_id IN ({theirs})", name)]
        person = db.value("SELECT id FROM people WHERE name = ?", [name])
        stored += [crop for owner, _, crop in crops.samples(db) if owner == person]
    vectors += [crop.descriptor.tobytes() for crop in stored]
    # Painting may leave a piece of a picture as it was, so other people's are known by their whole.
    whole = showing(portrait, pictures_in(library.folder))
    names = [name.encode(), name.lower().encode(), json.dumps(name)[1:-1].encode()]
    return {*names, *(vector[:32] for vector in vectors), *(crop.jpeg[1500:1540] for crop in stored), *whole} - {b""}


def found(traces, contents):
    everything = b"".join(contents)
    return [trace[:20] for trace in traces if trace in everything]


def showing(portrait, pictures):
    """Those in which the detector finds a face like the portrait's."""
    (known,) = _faces(portrait.head)
    return [jpeg for jpeg in set(pictures) if any(face @ known > 0.36 for face in _faces_in(jpeg))]


@cache
def _faces_in(jpeg):
    return _faces(from_jpeg(jpeg))


def _faces(image):
    (search, sface), frame = networks(Tools(model_copies())), Frame.of(image)
    return [unit(sface(Crop.cut(frame, face))) for face in search.everywhere(frame, 640)]
