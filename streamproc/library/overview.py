"""When one person or group was seen, and from which sides."""

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from streamproc.browsing_types import Bar, Overview, View
from streamproc.library.database import LISTED, Database
from streamproc.library.selection import Selection
from streamproc.periods import period
from streamproc.settings import web as settings
from streamproc.views import VIEWS, view_of


def overview(db: Database, person: int | None, group: int | None) -> Overview:
    clause, parameters = Selection([person] if person else [], group).clause()
    rows = db.execute(f"SELECT time, id, source_id, end - start FROM {clause} ORDER BY time", parameters).fetchall()
    times, ids, sources, lengths = zip(*rows, strict=True) if rows else ((),) * 4
    views = _views(db, person, ids[-settings.VIEWS_FROM_APPEARANCES :])
    return Overview(len(set(sources)), sum(lengths), list(_bars(times)), views)


def _bars(times: Sequence[float]) -> Iterator[Bar]:
    """From the first time to the last, with the empty periods between."""
    if not times:
        return
    day, last = date.fromtimestamp(times[0]), date.fromtimestamp(times[-1])
    days = (last - day).days
    unit = "2019-07-14" if days <= settings.BARS_BY_DAY_UP_TO else "2019-07"
    letters = len(unit if days <= settings.BARS_BY_MONTH_UP_TO else "2019")
    counted = 0
    while counted < len(times):
        label = day.isoformat()[:letters]
        end = period(None, label)[1]
        before, counted = counted, bisect_right(times, end)
        yield Bar(label, counted - before)
        day = date.fromtimestamp(end) + timedelta(1)


def _views(db: Database, person: int | None, tracks: Sequence[int]) -> list[View]:
    """A sample is preferred to any crop of the footage."""
    rows = db.execute(
        f"""SELECT id, yaw, enrolment_id IS NOT NULL AS enrolled FROM crops
        WHERE enrolment_id IN (SELECT id FROM enrolments WHERE person_id = ?)
        OR track_id IN {LISTED} ORDER BY enrolled, quality""",
        [person, json.dumps(tracks)],
    )
    best = {view_of(yaw): (crop, bool(enrolled)) for crop, yaw, enrolled in rows}
    return [View(yaw, *best.get(yaw, (None, False))) for yaw in VIEWS]
