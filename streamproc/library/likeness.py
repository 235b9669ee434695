"""The appearances that look like a given face."""

import numpy as np

from streamproc.browsing_types import Likeness, Page
from streamproc.library import appearances, crops
from streamproc.library.database import Database
from streamproc.recognition.evidence import unit
from streamproc.settings import NAMING_BATCH
from streamproc.settings import web as settings
from streamproc.vision.face import Floats


def like(db: Database, descriptor: Floats, window: slice) -> Page[Likeness]:
    """The most alike first. An appearance is as alike as the nearest of its tracks."""
    similarities: dict[int, float] = {}
    # Reading only these two columns saves a third of the time.
    cursor = db.execute("SELECT track_id, vector FROM track_faces WHERE vector IS NOT NULL")
    while rows := cursor.fetchmany(NAMING_BATCH):
        scores = crops.unpack([vector for _, vector in rows]) @ unit(descriptor)
        near = np.flatnonzero(scores >= settings.PHOTO_SIMILARITY).tolist()
        similarities.update((rows[row][0], float(scores[row])) for row in near)
    nearest = sorted(similarities, key=similarities.__getitem__, reverse=True)[: settings.PHOTO_MATCHES]
    best: dict[int, float] = {}
    for track, appearance in appearances.containing(db, nearest).items():
        best.setdefault(appearance, similarities[track])
    return Page([Likeness(found, best[found.id]) for found in appearances.by_ids(db, list(best)[window])], len(best))
