"""The appearances that look like a given face."""

import numpy as np

from streamproc.browsing_types import Likeness, Page
from streamproc.library import appearances, track_faces
from streamproc.library.database import Database
from streamproc.recognition.evidence import unit
from streamproc.settings import web as settings
from streamproc.vision.face import Floats


def like(db: Database, descriptor: Floats, window: slice) -> Page[Likeness]:
    """The most alike first. An appearance is as alike as the nearest of its tracks."""
    similarities: dict[int, float] = {}
    for batch in track_faces.batches(db):
        scores = batch.descriptors @ unit(descriptor)
        near = np.flatnonzero(scores >= settings.PHOTO_SIMILARITY)
        similarities.update(zip(batch.owners[near].tolist(), scores[near].tolist(), strict=True))
    nearest = sorted(similarities, key=similarities.__getitem__, reverse=True)[: settings.PHOTO_MATCHES]
    best: dict[int, float] = {}
    for track, appearance in appearances.containing(db, nearest).items():
        best.setdefault(appearance, similarities[track])
    return Page([Likeness(found, best[found.id]) for found in appearances.by_ids(db, list(best)[window])], len(best))
