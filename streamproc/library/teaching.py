"""Copying a person's best, most varied views from the tracks that the user says are theirs.

The copies are samples like any other: they stay when the tracks or their sources go.
"""

import json
import os
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from streamproc import settings
from streamproc.library import company, corrections, crops
from streamproc.library.database import LISTED, Database
from streamproc.periods import local
from streamproc.recognition.variety import most_varied
from streamproc.settings import grouping


def teach(db: Database, change: int, person: int, track_ids: Sequence[int], most: int) -> None:
    """Up to about `most` samples, from every year of the tracks, which are confirmed as the person's."""
    by_year = _best_by_year(db, track_ids)
    per_year = max(min(most // max(len(by_year), 1), grouping.SAMPLES_PER_YEAR), grouping.LEAST_SAMPLES_PER_YEAR)
    for year, candidates in by_year.items():
        if not (described := crops.of_tracks(db, candidates)):
            continue
        taken = db.value(
            """SELECT count(*) FROM enrolments JOIN crops ON enrolment_id = enrolments.id
            WHERE person_id = ? AND year = ?""",
            [person, year],
        )
        samples = crops.of_people(db, person)
        known = samples.descriptors if samples else described.descriptors[:0]
        chosen = defaultdict(list)
        for row in most_varied(described, known, min(per_year, grouping.FULL_YEAR_SAMPLES - taken)):
            owner = int(described.owners[row])
            chosen[owner].append(row - int(np.searchsorted(described.owners, owner)))
        for track, places in chosen.items():
            copy(db, change, person, track, places)
    if not crops.of_people(db, person):
        query = f"SELECT id FROM tracks WHERE id IN {LISTED} ORDER BY key_quality DESC"
        copy(db, change, person, db.value(query, [json.dumps(track_ids)]))


def copy(db: Database, change: int | None, person: int, track: int, places: Sequence[int] = ()) -> None:
    """Enrol the crops at these places in the track; by default, its best."""
    found = db.execute(
        f"""SELECT max(corrections.id), origins.time + tracks.start, tracks.end > tracks.start,
            coalesce(files.path, cameras.name)
        FROM corrected_tracks JOIN corrections ON corrections.id = correction_id JOIN tracks ON tracks.id = track_id
        JOIN origins USING (source_id) LEFT JOIN files USING (source_id) LEFT JOIN cameras USING (source_id)
        WHERE track_id = ? AND {corrections.NAMES} AND corrections.person_id = ?""",
        [track, person],
    )
    correction, date, filmed, path = found.fetchone()
    if correction is None or db.value("SELECT 1 FROM enrolments WHERE correction_id = ?", [correction]):
        return
    enrolment = db.insert(
        "enrolments",
        person_id=person,
        path=os.fsencode(path or ""),
        fingerprint=f"correction:{correction}",
        change_id=change,
        correction_id=correction,
        year=local(date).year,
        filmed=filmed,
    )
    alone = company.alone(db, track)
    crops.add(db, "enrolment_id", enrolment, [c for i, c in enumerate(alone.crops) if i in places] or [alone.best])


def withdraw(db: Database, track_ids: Sequence[int], of: set[int]) -> list[tuple[int | None, int, int, list[int]]]:
    """Delete these people's samples that were copied from the tracks. Gives the arguments that `copy` them again."""
    withdrawn = []
    for enrolment, change, person, track in db.execute(
        f"""SELECT enrolments.id, change_id, person_id, track_id FROM corrected_tracks
        JOIN enrolments USING (correction_id) WHERE track_id IN {LISTED} AND person_id IN {LISTED}""",
        [json.dumps(track_ids), json.dumps(list(of))],
    ).fetchall():
        times = {time for (time,) in db.execute("SELECT time FROM crops WHERE enrolment_id = ?", [enrolment])}
        places = [place for place, crop in enumerate(crops.of_track(db, track)) if crop.time in times]
        withdrawn.append((change, person, track, places))
        db.execute("DELETE FROM enrolments WHERE id = ?", [enrolment])
    return withdrawn


def _best_by_year(db: Database, track_ids: Sequence[int]) -> dict[int, list[int]]:
    by_year: dict[int, list[int]] = defaultdict(list)
    for track, date in db.execute(
        f"""SELECT id, time + start FROM tracks JOIN origins USING (source_id)
        WHERE id IN {LISTED} AND key_width * key_height >= ? ORDER BY key_quality DESC""",
        [json.dumps(track_ids), settings.SMALLEST_SAMPLE_PX**2],
    ):
        by_year[local(date).year].append(track)
    return {year: best[: grouping.CANDIDATE_TRACKS] for year, best in sorted(by_year.items())}
