"""What the user said of a face. It is anchored to content, a time and a box, so it outlives the face's track."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from streamproc.library import groups, people
from streamproc.library.database import Database
from streamproc.library.groups import LISTED
from streamproc.recognition.decision import Decision
from streamproc.settings import grouping as settings

Kind = Literal["is", "not", "in"]


@dataclass
class Verdict:
    """All that was said of one track, the later over the earlier."""

    person: int | None = None
    rejected: set[int] = field(default_factory=set)
    group: int | None = None


def add(db: Database, change: int, kind: Kind, subject: int, track_ids: Iterable[int]) -> None:
    """`subject` is a person's id, or for `in` a group's."""
    column = "group_id" if kind == "in" else "person_id"
    for track in track_ids:
        correction = db.execute(
            f"""INSERT INTO corrections (change_id, kind, {column}, earlier_group, fingerprint, start, end, path)
            SELECT ?, ?, ?, group_id, fingerprint, start, end, path
            FROM tracks JOIN sources ON sources.id = source_id WHERE tracks.id = ?""",
            [change, kind, subject, track],
        ).lastrowid
        db.execute("INSERT INTO corrected_tracks VALUES (?, ?)", [track, correction])
    if kind != "in":
        people.mark_changed(db, subject)


def verdicts(db: Database, track_ids: Iterable[int]) -> dict[int, Verdict]:
    """For those of the tracks of which anything was said."""
    found: dict[int, Verdict] = defaultdict(Verdict)
    for track, kind, person, group in db.execute(
        f"""SELECT track_id, kind, person_id, group_id FROM corrected_tracks CROSS JOIN corrections
        ON corrections.id = correction_id WHERE track_id IN {LISTED} ORDER BY correction_id""",
        [json.dumps(list(track_ids))],
    ):
        verdict = found[track]
        if kind == "in":
            verdict.group = group
        elif kind == "is":
            verdict.person = person
            verdict.rejected.discard(person)
        else:
            verdict.rejected.add(person)
            verdict.person = None if verdict.person == person else verdict.person
    return dict(found)


def ruled_out(db: Database, decisions: Mapping[int, Decision], said: Mapping[int, Verdict]) -> dict[int, set[int]]:
    """Who each track cannot be: those rejected for it, those confirmed beside it, and those not yet born."""
    barred = defaultdict(set, {track: set(said[track].rejected) for track in decisions.keys() & said.keys()})
    if db.value("SELECT 1 FROM corrections WHERE person_id IS NOT NULL"):
        pairs = groups.companions(db, (track for track, decision in decisions.items() if decision.status == "named"))
        beside = verdicts(db, {other for _, other, _ in pairs})
        for track, other, _ in pairs:
            if other in beside and (person := beside[other].person):
                barred[track].add(person)
    if births := birth_times(db):
        query = f"""SELECT id, time + start AS date FROM tracks JOIN origins USING (source_id)
            WHERE id IN {LISTED} AND date < ?"""
        for track, date in db.execute(query, [json.dumps(list(decisions)), max(births.values())]):
            decision = decisions[track]
            if track in barred or date < births.get(decision.person or 0, date) or is_tied(decision):
                barred[track].update(person for person, born in births.items() if date < born)
    return dict(barred)


def is_tied(decision: Decision) -> bool:
    """Whether the score would do for a name, were it not for the runner-up."""
    return decision.status == "unclear" and decision.score >= decision.threshold


def birth_times(db: Database) -> dict[int, float]:
    rows = db.execute("SELECT id, born FROM people WHERE born IS NOT NULL")
    return {person: datetime.fromisoformat(born).timestamp() for person, born in rows}


def rejected_tracks(db: Database) -> dict[int, list[int]]:
    """For each person, the latest tracks that are not theirs."""
    rows = db.execute(
        """SELECT person_id, track_id FROM corrections CROSS JOIN corrected_tracks ON correction_id = corrections.id
        WHERE kind = 'not' ORDER BY corrections.id DESC"""
    ).fetchall()
    said, found = verdicts(db, (track for _, track in rows)), defaultdict[int, list[int]](list)
    for person, track in dict.fromkeys(rows):
        if track in said and person in said[track].rejected and len(found[person]) < settings.REJECTED_PER_PERSON:
            found[person].append(track)
    return dict(found)


def erase(db: Database, track_ids: Sequence[int]) -> None:
    """Erase what was said of these tracks, and the samples that were copied from them. Call it before they go."""
    theirs, listed = f"(SELECT correction_id FROM corrected_tracks WHERE track_id IN {LISTED})", [json.dumps(track_ids)]
    changes = db.execute(f"SELECT DISTINCT change_id FROM corrections WHERE id IN {theirs}", listed).fetchall()
    copies = db.execute(f"DELETE FROM enrolments WHERE correction_id IN {theirs}", listed).rowcount
    db.execute(f"DELETE FROM corrections WHERE id IN {theirs}", listed)
    db.executemany(
        """DELETE FROM changes WHERE id = ? AND kind != 'merge'
        AND NOT EXISTS (SELECT 1 FROM corrections WHERE change_id = changes.id)""",
        changes,
    )
    if copies:
        people.drop_those_without_samples(db)
