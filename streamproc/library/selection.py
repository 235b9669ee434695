"""Choosing appearances by who, where and when, a page at a time."""

import json
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from streamproc.browsing_types import Lane, Page
from streamproc.library import appearances
from streamproc.library.database import LISTED, Database
from streamproc.settings import web as settings
from streamproc.types import Appearance


class Selection(NamedTuple):
    people: Sequence[int] = ()
    """The first one's appearances, in the sources that show the others too."""
    group: int | None = None
    sources: Collection[int] | None = None
    first: float = -math.inf
    last: float = math.inf

    def clause(self) -> tuple[str, list[object]]:
        """What follows `FROM`, and its parameters."""
        conditions: dict[str, object] = {}
        if self.people:
            conditions["person_id = ?"] = self.people[0]
        for number, other in enumerate(self.people[1:]):
            conditions[f"+source_id IN (SELECT source_id FROM appearances AS a{number} WHERE person_id = ?)"] = other
        if self.group is not None:
            conditions["id IN (SELECT id FROM tracks WHERE group_id = ?)"] = self.group
        if self.sources is not None:
            # The plus keeps SQLite on the index that is in order of time, unless there is one source.
            column = "source_id" if len(self.sources) == 1 else "+source_id"
            conditions[f"{column} IN {LISTED}"] = json.dumps(list(self.sources))
        if self.first > -math.inf:
            conditions["time + end - start >= ?"] = self.first
        if self.last < math.inf:
            conditions["time <= ?"] = self.last
        return f"appearances WHERE {' AND '.join(conditions) or 'TRUE'}", list(conditions.values())


class _Span(NamedTuple):
    source: int
    start: float
    end: float
    origin: float
    id: int


def page(db: Database, selection: Selection, window: slice) -> Page[Appearance]:
    """The latest first."""
    clause, parameters = selection.clause()
    rows = db.execute(
        f"SELECT id FROM {clause} ORDER BY time DESC, source_id DESC, start DESC, end DESC, id DESC LIMIT ? OFFSET ?",
        [*parameters, window.stop - window.start, window.start],
    )
    found = appearances.by_ids(db, [id_ for (id_,) in rows])
    return Page(found, db.value(f"SELECT count(*) FROM {clause}", parameters))


def together(db: Database, selection: Selection, window: slice) -> Page[Appearance]:
    """The first person's appearances, cut to the times in which all the others are in view too. The latest first."""
    first, *others = selection.people
    shared = _spans(db, selection)
    for other in others:
        shared = list(_overlaps(shared, _spans(db, selection._replace(people=[other, first]))))
    shared = [span for span in shared if span.origin + span.end >= selection.first]
    shared.sort(key=lambda span: span.origin + span.start, reverse=True)
    whole = {found.id: found for found in appearances.by_ids(db, [span.id for span in shared[window]])}
    return Page([_cut(whole[span.id], span) for span in shared[window] if span.id in whole], len(shared))


def lanes(db: Database, source: int) -> list[Lane]:
    """The named first; then whoever is in view for longest."""
    query = "SELECT id FROM appearances WHERE source_id = ? ORDER BY start LIMIT ?"
    ids = [id_ for (id_,) in db.execute(query, [source, settings.MAX_LANE_APPEARANCES])]
    found: dict[tuple[str | None, int | None], Lane] = {}
    for appearance in appearances.by_ids(db, ids):
        who = appearance.person, appearance.group
        found.setdefault(who, Lane(*who, [])).appearances.append(appearance)
    return sorted(found.values(), key=lambda lane: (not lane.person, sum(a.start - a.end for a in lane.appearances)))


def _spans(db: Database, selection: Selection) -> list[_Span]:
    clause, parameters = selection.clause()
    rows = db.execute(f"SELECT source_id, start, end, time - start, id FROM {clause}", parameters)
    return sorted(map(_Span._make, rows))


def _overlaps(ours: list[_Span], theirs: list[_Span]) -> Iterator[_Span]:
    """Each list is in order, and its spans are apart from each other."""
    i = j = 0
    while i < len(ours) and j < len(theirs):
        a, b = ours[i], theirs[j]
        if a.source == b.source:
            start, end = max(a.start, b.start), min(a.end, b.end)
            # A photo has no length. In a video, one face that gives way to another at a cut is no overlap.
            if start < end or a.start == a.end == b.start == b.end:
                yield _Span(a.source, start, end, a.origin, a.id)
        if (a.source, a.end) < (b.source, b.end):
            i += 1
        else:
            j += 1


def _cut(appearance: Appearance, span: _Span) -> Appearance:
    recorded = appearance.recorded + timedelta(seconds=span.start - appearance.start)
    return replace(appearance, start=span.start, end=span.end, recorded=recorded)
