"""Which tracks a change of a few people can rename, so that a large library need not decide them all again."""

import numpy as np

from streamproc import settings
from streamproc.choice import Choice
from streamproc.library import crops, state, track_faces, tracks
from streamproc.library.database import Database
from streamproc.recognition import periods
from streamproc.recognition.gallery import Gallery
from streamproc.settings import grouping


def take(db: Database, gallery: Gallery) -> list[int]:
    """The tracks to decide again. The names count as current from here on."""
    changed = [person for (person,) in db.execute("SELECT id FROM people WHERE changed")]
    drift = db.value("SELECT drift + 1.0 * ? / max(1, (SELECT count(*) FROM people)) FROM state", [len(changed)])
    large = db.value("SELECT 1 FROM track_faces LIMIT 1 OFFSET ?", [grouping.EXACT_UP_TO_TRACKS])
    if large:
        db.execute(f"PRAGMA cache_size = -{grouping.RENAMING_CACHE_KB}")
    # The other recognisers have no score that is cheap to take for one person alone.
    partly = large and drift <= grouping.MOST_DRIFT and gallery.choice == Choice() and state.has_named_with_choice(db)
    found = _affected(db, gallery, changed, drift) if partly and gallery.samples else None
    db.execute("UPDATE state SET drift = ?", [0 if found is None else drift])
    state.mark_names_current(db)
    return tracks.all_ids(db) if found is None else found


def _affected(db: Database, gallery: Gallery, changed: list[int], drift: float) -> list[int]:
    """Those whose nearest person has changed or gone, those close to their threshold, and those near the changed."""
    rows = db.execute(
        """SELECT id FROM tracks WHERE person_id IS NULL OR person_id IN (SELECT id FROM people WHERE changed)
        UNION SELECT id FROM tracks WHERE certainty <= ?""",
        [grouping.THRESHOLD_PER_DRIFT * drift],
    )
    found = [track for (track,) in rows] + track_faces.missing(db)
    if not gallery.samples or not changed:
        return found
    most_excess = periods.most_excess(gallery.samples, gallery.origins, changed)
    # To matter, they must come as near their own threshold as the stored decision is, less the margin of a name.
    cursor = db.execute(
        """SELECT id, score - threshold - iif(status = 'named', ?, 0), vector
        FROM tracks CROSS JOIN track_faces ON track_id = id WHERE vector IS NOT NULL""",
        [settings.MARGIN],
    )
    while batch := cursor.fetchmany(settings.NAMING_BATCH):
        ids, needed, vectors = zip(*batch, strict=True)
        found += np.array(ids)[most_excess(crops.unpack(vectors)) >= needed].tolist()
    return found
