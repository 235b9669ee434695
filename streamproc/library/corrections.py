"""What the user said of a face. It is anchored to content, a time and a box, so it outlives the face's track."""

import json
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from streamproc.library import groups, people
from streamproc.library.database import LISTED, Database
from streamproc.recognition.decision import Decision
from streamproc.settings import grouping as settings

Kind = Literal["is", "among", "not", "in"]
"""`among` is an `is` that was said of a whole group, and so yields to the person's birth date."""
NAMES = "kind IN ('is', 'among')"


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
    rows = db.execute(
        f"""SELECT track_id, kind, person_id, group_id FROM corrected_tracks CROSS JOIN corrections
        ON corrections.id = correction_id WHERE track_id IN {LISTED} ORDER BY correction_id""",
        [json.dumps(list(track_ids))],
    ).fetchall()
    births = birth_times(db) if rows else {}
    early = _dates_before(db, (track for track, kind, *_ in rows if kind == "among"), births.values())
    for track, kind, person, group in rows:
        if kind == "among" and early.get(track, math.inf) < births.get(person, -math.inf):
            continue
        verdict = found[track]
        if kind == "in":
            verdict.group = group
        elif kind != "not":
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
    births = birth_times(db)
    for track, date in _dates_before(db, decisions, births.values()).items():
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


def before_birth(db: Database, person: int, track_ids: Iterable[int]) -> set[int]:
    born = birth_times(db).get(person)
    return set() if born is None else set(_dates_before(db, track_ids, [born]))


def _dates_before(db: Database, track_ids: Iterable[int], times: Collection[float]) -> dict[int, float]:
    """Of the tracks that began before any of the times."""
    query = (
        f"SELECT id, time + start AS date FROM tracks JOIN origins USING (source_id) WHERE id IN {LISTED} AND date < ?"
    )
    return dict(db.execute(query, [json.dumps(list(track_ids)), max(times)])) if times else {}


def kept_apart(db: Database, group_ids: Collection[int]) -> list[int]:
    """The tracks of the groups that the user has told from these, and those that left them only by a score."""
    pairs = [
        {groups.heir(db, group) for group in pair}
        for pair in db.execute("SELECT group_id, other_id FROM groups_apart").fetchall()
    ]
    others = {group for pair in pairs if not pair.isdisjoint(group_ids) for group in pair if group}.difference(
        group_ids
    )
    if not others:
        return []
    placed = db.execute(
        """SELECT track_id FROM corrections JOIN corrected_tracks ON correction_id = corrections.id
        JOIN tracks ON tracks.id = track_id WHERE kind = 'in' AND status = 'named'"""
    )
    said = verdicts(db, {track for (track,) in placed})
    named = [track for track, v in said.items() if not v.person and v.group and groups.heir(db, v.group) in others]
    # The best last, since the latest rejections are those that are kept as examples.
    return named + [track for group in sorted(others) for track in groups.members(db, group)[::-1]]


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
