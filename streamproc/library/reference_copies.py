"""A reference set from the library's own unknown people. Each copy goes when its track does."""

import numpy as np

from streamproc import settings
from streamproc.library import company, crops, group_faces, groups, state
from streamproc.library.database import Database
from streamproc.recognition import direct
from streamproc.recognition.evidence import unit
from streamproc.recognition.grouping import MEAN
from streamproc.settings import grouping
from streamproc.vision.crop import Crop, best_spread

Copies = dict[int, list[Crop]]
"""One person's crops, by the tracks that they come from."""


def strangers(db: Database) -> list[int]:
    """The largest groups that resemble nobody enrolled, nor each other: one person may have several."""
    if not (largest := group_faces.of_largest(db, grouping.REFERENCE_CANDIDATES, with_hidden=True)):
        return []
    ids, faces = list(largest), unit(np.array(list(largest.values()))[:, MEAN])
    usable = np.ones(len(ids), bool)
    if samples := crops.of_people(db):
        usable = direct.scores(faces, samples).max(1) < grouping.REFERENCE_UNLIKE_ENROLLED
    chosen: list[int] = []
    while usable.any() and len(chosen) < grouping.REFERENCE_PEOPLE:
        chosen.append(ids[first := int(usable.argmax())])
        usable &= faces @ faces[first] < settings.SAME_PERSON_SIMILARITY
    return chosen


def best_of(db: Database, group: int) -> Copies:
    """Without other people's faces in their margins."""
    track_of = {
        crop: track
        for track in groups.members(db, group, grouping.REFERENCE_TRACKS)
        for crop in company.alone(db, track).crops
    }
    copies: Copies = {}
    for crop in best_spread(list(track_of), settings.CROPS_PER_REFERENCE) if track_of else ():
        copies.setdefault(track_of[crop], []).append(crop)
    return copies


def replace(db: Database, by_group: dict[int, Copies]) -> None:
    """The tracks that have been named or deleted since they were read are left out."""
    db.execute("DELETE FROM reference_people")
    for group, copies in by_group.items():
        if kept := [t for t in copies if db.value("SELECT status != 'named' FROM tracks WHERE id = ?", [t])]:
            person = db.insert("reference_people", name=f"group {group}")
            for track in kept:
                crops.add(db, "reference_id", person, copies[track], copied_from=track)
    state.reference_changed(db)
