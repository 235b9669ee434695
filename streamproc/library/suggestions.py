"""Groups that may be one person, though not surely enough to be joined. Children grow, so dates count."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from streamproc.grouping_types import Suggestion
from streamproc.library import corrections, group_faces, groups, people, training
from streamproc.library.database import Database
from streamproc.recognition import grouping
from streamproc.recognition.evidence import Evidence, unit
from streamproc.settings import grouping as settings
from streamproc.vision.face import Floats

_DAY_S, _YEAR_DAYS = 24 * 3600, 365.25


def suggestions(db: Database) -> Iterator[Suggestion]:
    """The likeliest first. Each is checked only when it is asked for."""
    if not (largest := group_faces.of_largest(db, settings.SUGGESTED_GROUPS)):
        return
    ids, rows = list(largest), np.array(list(largest.values()))
    scores = rows[:, grouping.MEAN] @ rows[:, grouping.MEAN].T
    excess = grouping.margins(rows, grouping.traits(rows, rows, len(rows))) + settings.SUGGESTION_WITHIN
    excess = np.tril(np.minimum(excess, scores - settings.LEAST_SUGGESTION), -1)
    pairs = [(excess[a, b], ids[a], ids[b], False, scores[a, b]) for a, b in _highest(excess)]
    pairs += _with_people(db, ids, rows)
    rules = _Rules(db)
    for above, group, other, is_person, score in sorted(pairs, reverse=True):
        days = rules.days_apart(group, other, is_person)
        if above <= np.interp((days or 0) / _YEAR_DAYS, *settings.SUGGESTION_SURCHARGE_BY_YEARS):
            continue
        if not is_person and rules.may_be_one(group, other):
            yield Suggestion(group, other, None, float(score), days)
        elif is_person and rules.may_be(group, other):
            yield Suggestion(group, None, people.name_of(db, other), float(score), days)


def _with_people(db: Database, ids: list[int], rows: Floats) -> Iterator[tuple[float, int, int, bool, float]]:
    """Each group's mean is put to the default recogniser as one frontal face, as clear as the group's are."""
    with db.reading():
        recogniser = training.default_recogniser(db)
    clarities, poornesses = settings.POORNESS_BY_CLARITY
    faces = unit(rows[:, grouping.MEAN]) * np.interp(rows[:, [grouping.POORNESS]], poornesses[::-1], clarities[::-1])
    means = Evidence(np.array(ids), faces, np.zeros(len(ids), np.float32), np.ones(len(ids), np.float32))
    for group, (_, person, score, threshold) in recogniser.decide(means).items() if recogniser else ():
        if person and (excess := score - threshold + settings.SUGGESTED_PERSON_WITHIN) > 0:
            yield excess, group, person, True, score


def _highest(excess: Floats) -> list[list[int]]:
    positive = np.argwhere(excess > 0)
    return list(positive[np.argsort(-excess[excess > 0])[: settings.SUGGESTED_PAIRS]].tolist())


class _Rules:
    def __init__(self, db: Database) -> None:
        self._db, self._births, self._period = db, corrections.birth_times(db), cache(self._read_period)
        apart = db.execute("SELECT group_id, other_id FROM groups_apart").fetchall()
        self._apart = {frozenset(groups.heir(db, group) for group in pair) for pair in apart}

    def days_apart(self, group: int, other: int, is_person: bool) -> float | None:
        own, theirs = self._period(group, False), self._period(other, is_person)
        return max(own[0] - theirs[1], theirs[0] - own[1], 0) / _DAY_S if own and theirs else None

    def may_be_one(self, group: int, other: int) -> bool:
        return frozenset((group, other)) not in self._apart and not groups.seen_together(self._db, group, other)

    def may_be(self, group: int, person: int) -> bool:
        db, period = self._db, self._period(group, False)
        if not period or period[0] < self._births.get(person, -np.inf):
            return False
        if any(person in said.rejected for said in corrections.verdicts(db, groups.members(db, group)).values()):
            return False
        return not db.value("SELECT hidden FROM people WHERE id = ?", [person]) and not groups.seen_with(
            db, group, person
        )

    def _read_period(self, owner: int, is_person: bool) -> tuple[float, float] | None:
        theirs = "person_id = ?" if is_person else "id IN (SELECT id FROM tracks WHERE group_id = ?)"
        query = f"SELECT min(time), max(time) FROM appearances WHERE {theirs}"
        first, last = self._db.execute(query, [owner]).fetchone()
        return None if first is None else (first, last)
