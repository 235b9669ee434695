"""Reading appearances. `merging` says how tracks become them."""

import gc
import json
import math
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from streamproc.browsing_types import NotFoundError
from streamproc.geometry import Box
from streamproc.library import merging
from streamproc.library.database import Database
from streamproc.links import link_to
from streamproc.periods import local
from streamproc.types import Appearance, KeyFrame, Person

PLACES = "SELECT source_id, path FROM files UNION ALL SELECT source_id, name FROM cameras"


class Place(NamedTuple):
    """A file, or a camera by its name. Copies of a file share their source."""

    source: int
    path: Path


def places(db: Database, wanted: Callable[[Path], bool] = lambda _: True) -> list[Place]:
    rows = db.execute(PLACES)
    return [place for source, path in rows if wanted((place := Place(source, Path(os.fsdecode(path)))).path)]


def find(
    db: Database,
    person: int | None = None,
    *,
    first: float = -math.inf,
    last: float = math.inf,
    places: Collection[Place] | None = None,
) -> list[Appearance]:
    """One person's appearances, or everyone's, that overlap the period; once for each copy, in order of recording."""
    conditions = ["origin + a.end >= :first AND origin + a.start <= :last"]
    if person:
        conditions.append("a.person_id = :person")
    if places is not None:
        conditions.append("a.source_id IN (SELECT value FROM json_each(:sources))")
    sources, paths = [place.source for place in places or ()], {place.path for place in places or ()}
    found = _read(db, " AND ".join(conditions), person=person, first=first, last=last, sources=json.dumps(sources))
    with _collector_paused():
        return sorted(
            (appearance for appearance in found if places is None or appearance.source in paths),
            # Comparing two dates asks each for its zone.
            key=lambda appearance: (appearance.recorded.timestamp(), appearance.source, appearance.key_frame.box),
        )


def by_ids(db: Database, ids: Sequence[int]) -> list[Appearance]:
    """In the order given, without those that are gone. Of a file's copies, one that exists is chosen."""
    found = one_of_each(_read(db, "a.id IN (SELECT value FROM json_each(:ids))", ids=json.dumps(list(ids))))
    return [found[id_] for id_ in ids if id_ in found]


def one_of_each(found: Iterable[Appearance]) -> dict[int, Appearance]:
    """By id. Among copies of a file, one that is still there."""
    chosen: dict[int, Appearance] = {}
    for appearance in found:
        if appearance.id not in chosen or not os.path.exists(chosen[appearance.id].source):
            chosen[appearance.id] = appearance
    return chosen


def get(db: Database, track: int) -> Appearance:
    """The appearance with this id, or the one that this track has since become a part of."""
    if found := by_ids(db, list(containing(db, [track]).values())):
        return found[0]
    raise NotFoundError(f"There is no appearance {track}.").advising("`streamproc find --json` lists their ids.")


def containing(db: Database, tracks: Iterable[int]) -> dict[int, int]:
    """The id of each track's appearance, in the order given."""
    catch_up(db)
    rows = db.execute(
        """SELECT t.id, coalesce((SELECT id FROM appearances WHERE id = t.id), (
            SELECT id FROM appearances WHERE source_id = t.source_id AND person_id = t.person_id AND start <= t.start
            ORDER BY start DESC LIMIT 1))
        FROM json_each(?) AS wanted JOIN tracks AS t ON t.id = wanted.value ORDER BY wanted.key""",
        [json.dumps(list(tracks))],
    )
    return dict(rows)


def summary(db: Database, samples: dict[str, int], within: Iterable[int] | None = None) -> list[Person]:
    """What was found of each person in `samples`. Each copy of a file counts: `within` has its source once for each."""
    catch_up(db)
    copies = _copies(db, within)
    people = db.execute("SELECT id, name, born, hidden FROM people").fetchall()
    names = {person: name for person, name, *_ in people}
    details = {name: (born and date.fromisoformat(born), bool(hidden)) for _, name, born, hidden in people}
    totals: dict[str, tuple[int, int, float]] = defaultdict(lambda: (0, 0, 0.0))
    theirs = "INDEXED BY appearances_by_source WHERE person_id IS NOT NULL"
    if len(samples) == 1:
        theirs = "WHERE person_id = (SELECT id FROM people WHERE name = :name)"
    for source, person, count, seconds in db.execute(
        f"""SELECT source_id, person_id, count(*), sum(end - start) FROM appearances {theirs}
        GROUP BY source_id, person_id""",
        {"name": next(iter(samples), None)},
    ):
        if (times := copies[source]) and (name := names.get(person)):
            so_far = totals[name]
            totals[name] = so_far[0] + times * count, so_far[1] + times, so_far[2] + times * seconds
    return [Person(name, count, *totals[name], *details[name]) for name, count in samples.items() if name in details]


def count_unknown(db: Database, within: Iterable[int] | None = None) -> int:
    copies = _copies(db, within)
    rows = db.execute("SELECT source_id, count(*) FROM appearances WHERE person_id IS NULL GROUP BY source_id")
    return sum(copies[source] * count for source, count in rows)


def source_of(db: Database, track: int) -> int | None:
    """None if the track is gone."""
    source: int | None = db.value("SELECT source_id FROM tracks WHERE id = ?", [track])
    return source


def fingerprint_of(db: Database, appearance: Appearance) -> str:
    """That of the content in which the appearance was found."""
    return str(
        db.value(
            "SELECT fingerprint FROM sources JOIN tracks ON source_id = sources.id WHERE tracks.id = ?", [appearance.id]
        )
    )


def track_ids_of(db: Database, appearance: Appearance) -> list[int]:
    if appearance.person is None:
        return [appearance.id]
    rows = db.execute(
        """SELECT other.id FROM tracks AS key JOIN tracks AS other USING (source_id, person_id, status)
        WHERE key.id = ? AND other.start BETWEEN ? AND ?""",
        [appearance.id, appearance.start, appearance.end],
    )
    return [track for (track,) in rows]


def catch_up(db: Database) -> None:
    """For a reader within a write transaction, whose changes would otherwise be merged only as it ends."""
    merging.catch_up(db._connection)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """While a long list grows, Python searches it for cycles again and again, which nearly doubles the time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _copies(db: Database, within: Iterable[int] | None) -> Counter[int]:
    if within is None:
        rows = db.execute("SELECT source_id FROM files UNION ALL SELECT source_id FROM cameras")
        return Counter(source for (source,) in rows)
    return Counter(within)


def _read(db: Database, condition: str, **parameters: object) -> Iterator[Appearance]:
    catch_up(db)
    rows = db.execute(
        f"""SELECT a.id, coalesce(files.path, cameras.name) AS place, coalesce(recorded, dated) AS origin,
            a.start, a.end, iif(a.person_id IS NULL, t.score, (
                SELECT max(score) FROM tracks INDEXED BY tracks_by_source WHERE source_id = a.source_id
                AND start BETWEEN a.start AND a.end AND person_id = a.person_id AND status = 'named'
            )), status, people.name, link, visits.key, t.group_id,
            key_time, key_x, key_y, key_width, key_height, key_yaw, key_quality, frame_width, frame_height
        FROM appearances AS a CROSS JOIN tracks AS t ON t.id = a.id JOIN sources ON sources.id = a.source_id
        LEFT JOIN files ON files.source_id = a.source_id LEFT JOIN cameras ON cameras.source_id = a.source_id
        LEFT JOIN visits ON track_id = first_id LEFT JOIN people ON people.id = t.person_id
        WHERE place IS NOT NULL AND {condition}""",
        parameters,
    )
    path_of = cache(lambda place: Path(os.fsdecode(place)))
    for id_, place, origin, start, end, score, status, name, link, visit, group, *key in rows:
        time, *box, yaw, quality, width, height = key
        camera = place if isinstance(place, str) else None
        yield Appearance(
            id=id_,
            person=name if status == "named" else None,
            source=path_of(place),
            start=start,
            end=end,
            score=score,
            status=status,
            candidate=name if status == "unclear" else None,
            recorded=local(origin + start),
            key_frame=KeyFrame(time, Box(*box), yaw, quality, (width, height), db.frame_path(id_)),
            camera=camera,
            visit=visit,
            link=camera and link_to(link, camera, start, end),
            group=group,
        )
