"""Each group's mean face. A change to its tracks deletes it at once, and `refresh` makes it again."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from streamproc.library import crops, groups, track_faces
from streamproc.library.database import LISTED, Database
from streamproc.library.groups import SHOWN
from streamproc.recognition import grouping
from streamproc.settings import grouping as settings
from streamproc.vision.face import Floats

_TRACKS = f"""SELECT {track_faces.COLUMNS}, end > start FROM tracks JOIN track_faces ON track_id = tracks.id
    WHERE vector IS NOT NULL"""


def refresh(db: Database) -> None:
    """Also drops the groups that have no tracks, unless a correction or an old id leads through them."""
    for group, size in db.execute("SELECT id, size FROM groups WHERE stale").fetchall():
        best = f"{_TRACKS} AND group_id = ? ORDER BY key_quality DESC LIMIT {settings.TRACKS_PER_MEAN}"
        if found := db.execute(best, [group]).fetchall():
            row = grouping.joined(_rows(found))
            row[grouping.WEIGHT] *= size / len(found)
            clear = size > 1 or row[grouping.POORNESS].item() < settings.UNCLEAR_FROM_POORNESS
            db.insert("group_faces", group_id=group, vector=row.astype("<f4").tobytes())
            db.execute("UPDATE groups SET stale = 0, clear = ? WHERE id = ?", [clear, group])
        elif not size:
            db.execute("UPDATE groups SET stale = 0 WHERE id = ?", [group])
            if not is_corrected(db, group):
                db.execute("DELETE FROM groups WHERE id = ? AND merged_into IS NULL", [group])


def is_corrected(db: Database, group: int) -> bool:
    """Whether the user has said who belongs in it."""
    return bool(db.value("SELECT 1 FROM corrections WHERE group_id = ?", [group]))


def are_two(db: Database, group: int, other: int) -> bool:
    """Two groups that the user has corrected are two people, and so are two that were seen at once."""
    return (is_corrected(db, group) and is_corrected(db, other)) or groups.seen_together(db, group, other)


def of_tracks(db: Database, track_ids: Iterable[int]) -> dict[int, Floats]:
    """The rows that these tracks would have as groups."""
    found = db.execute(f"{_TRACKS} AND tracks.id IN {LISTED}", [json.dumps(list(track_ids))]).fetchall()
    return dict(zip((track for track, *_ in found), _rows(found), strict=True)) if found else {}


def of_groups(db: Database, group_ids: Iterable[int]) -> dict[int, Floats]:
    query = f"SELECT group_id, vector FROM group_faces WHERE group_id IN {LISTED}"
    return _by_group(db.execute(query, [json.dumps(list(group_ids))]))


def of_largest(db: Database, count: int, with_hidden: bool = False) -> dict[int, Floats]:
    """The largest first, without the unclear."""
    query = f"""SELECT group_id, vector FROM groups CROSS JOIN group_faces ON group_id = groups.id
        WHERE {"clear" if with_hidden else SHOWN} ORDER BY size DESC, groups.id LIMIT ?"""
    return _by_group(db.execute(query, [count]))


class Index:
    """A copy in memory, for finding the groups near a face. It may hold some that are gone."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._start_over()

    def _start_over(self) -> None:
        self._places: dict[int, int] = {}
        self._rows = np.empty((0, 0), np.float32)
        self._read_to = 0
        self.groups: list[int] = []

    def rows(self) -> Floats:
        """One for each of `groups`, once the news is read."""
        query = "SELECT id, group_id, vector FROM group_faces WHERE id > ? ORDER BY id"
        news = self._db.execute(query, [self._read_to]).fetchall()
        if len(self.groups) + len(news) > len(self._rows):
            # Starting over when the room is used up also drops the groups that are gone.
            self._start_over()
            news = self._db.execute(query, [0]).fetchall()
            if news:
                self._rows = np.empty((2 * len(news), crops.unpack([news[0][2]]).size), np.float32)
        for number, group, vector in news:
            if group not in self._places:
                self._places[group] = len(self.groups)
                self.groups.append(group)
            self._rows[self._places[group]], self._read_to = np.frombuffer(vector, "<f4"), number
        return self._rows[: len(self.groups)]


def _rows(found: Sequence[Sequence[Any]]) -> Floats:
    return grouping.rows_of(track_faces.pooled(found), np.array([row[-1] for row in found], bool))


def _by_group(found: Iterable[tuple[int, bytes]]) -> dict[int, Floats]:
    return {group: np.frombuffer(vector, "<f4") for group, vector in found}
