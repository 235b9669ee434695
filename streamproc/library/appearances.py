"""Appearances, derived from tracks: one person's adjacent tracks read as one."""

import os
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from streamproc import settings
from streamproc.geometry import Box
from streamproc.library.database import Database
from streamproc.links import link_to
from streamproc.types import Appearance, KeyFrame, Person, Status


class _Row(NamedTuple):
    """A track in a file, or of a camera."""

    path: bytes | str
    """A file's path, or a camera's name."""
    name: str | None
    status: Status
    recorded: float
    id: int
    start: float
    end: float
    score: float
    time: float
    x: int
    y: int
    width: int
    height: int
    yaw: float
    quality: float
    frame_width: int
    frame_height: int
    gap: float
    link: str | None
    visit: str | None


def find(db: Database, person: int | None = None, named_only: bool = False) -> list[Appearance]:
    """One person's appearances, or everyone's, in order of recording."""
    found = [_appearance(db, rows) for rows in _runs(db, person, named_only)]
    return sorted(found, key=lambda appearance: (appearance.recorded, appearance.source, appearance.key_frame.box))


def summarise(samples: dict[str, int], appearances: Iterable[Appearance]) -> list[Person]:
    """What was found of each person in `samples`."""
    theirs: dict[str | None, list[Appearance]] = {name: [] for name in samples}
    for appearance in appearances:
        theirs.setdefault(appearance.person, []).append(appearance)
    return [
        Person(
            name,
            count,
            appearances=len(theirs[name]),
            sources=len({appearance.source for appearance in theirs[name]}),
            seconds=sum(appearance.end - appearance.start for appearance in theirs[name]),
        )
        for name, count in samples.items()
    ]


def fingerprint_of(db: Database, appearance: Appearance) -> str:
    """That of the content in which the appearance was found."""
    return str(
        db.value(
            "SELECT fingerprint FROM sources JOIN tracks ON source_id = sources.id WHERE tracks.id = ?", [appearance.id]
        )
    )


def track_ids_of(db: Database, appearance: Appearance) -> list[int]:
    rows = db.execute(
        """SELECT other.id FROM tracks AS key JOIN tracks AS other USING (source_id, person_id, status)
        WHERE key.id = ? AND other.end >= ? AND other.start <= ?""",
        [appearance.id, appearance.start - 0.001, appearance.end + 0.001],
    )
    return [track for (track,) in rows]


def _runs(db: Database, person: int | None, named_only: bool) -> Iterator[list[_Row]]:
    rows = db.execute(
        f"""SELECT coalesce(files.path, cameras.name) AS place, people.name, status, coalesce(recorded, dated),
            tracks.id, start, tracks.end, score,
            key_time, key_x, key_y, key_width, key_height, key_yaw, key_quality, frame_width, frame_height,
            coalesce(visit_gap, {settings.APPEARANCE_GAP_S}), link, visits.key
        FROM tracks JOIN sources ON sources.id = tracks.source_id LEFT JOIN files ON files.source_id = sources.id
        LEFT JOIN cameras ON cameras.source_id = sources.id LEFT JOIN visits ON track_id = tracks.id
        LEFT JOIN people ON people.id = person_id
        WHERE place IS NOT NULL
        AND {"status = 'named'" if named_only or person else "TRUE"} {"AND person_id = :person" if person else ""}
        ORDER BY place, status, person_id, start""",
        {"person": person},
    )
    run: list[_Row] = []
    end = 0.0
    for row in map(_Row._make, rows):
        if run and not (row.status == "named" and row[:3] == run[0][:3] and row.start - end <= row.gap):
            yield run
            run = []
        end = max(end, row.end) if run else row.end
        run.append(row)
    if run:
        yield run


def _appearance(db: Database, rows: list[_Row]) -> Appearance:
    best = max(rows, key=lambda row: row.quality)
    key_frame = KeyFrame(
        best.time,
        Box(best.x, best.y, best.width, best.height),
        best.yaw,
        best.quality,
        (best.frame_width, best.frame_height),
        db.frame_path(best.id),
    )
    start, end = rows[0].start, max(row.end for row in rows)
    camera = best.path if isinstance(best.path, str) else None
    return Appearance(
        id=best.id,
        person=best.name if best.status == "named" else None,
        source=Path(os.fsdecode(best.path)),
        start=start,
        end=end,
        score=max(row.score for row in rows),
        status=best.status,
        candidate=best.name if best.status == "unclear" else None,
        recorded=datetime.fromtimestamp(best.recorded + start, UTC).astimezone(),
        key_frame=key_frame,
        camera=camera,
        visit=rows[0].visit,
        link=camera and link_to(best.link, camera, start, end),
    )
