"""The groups of unknown people, as they are stored. `grouping` makes them."""

import json
from collections.abc import Iterable

from streamproc.errors import UnknownPersonError
from streamproc.grouping_types import Group
from streamproc.library.database import LISTED, Database
from streamproc.periods import local
from streamproc.settings import grouping as settings

SHOWN = "size > 0 AND clear AND NOT hidden"
WAITING = """SELECT id FROM tracks INDEXED BY tracks_ungrouped CROSS JOIN track_faces ON track_id = id
    WHERE group_id IS NULL AND status != 'named' AND vector IS NOT NULL"""

# No track is longer than its source's longest, which bounds the search among a camera's years of tracks.
_AT_ONCE = f"""tracks AS one CROSS JOIN tracks AS other INDEXED BY tracks_by_source
    ON other.source_id = one.source_id AND other.id != one.id
    AND other.start BETWEEN one.start - (SELECT max(end - start) FROM tracks WHERE source_id = one.source_id)
        AND one.end
    AND (min(one.end, other.end) - max(one.start, other.start) > {settings.TOGETHER_S}
        OR (one.start = other.start AND one.end = other.end))"""


def heir(db: Database, group: int) -> int | None:
    """The group itself, or the one that it was merged into; None if it is gone."""
    while row := db.execute("SELECT merged_into FROM groups WHERE id = ?", [str(group)]).fetchone():
        if row[0] is None:
            return group
        group = row[0]
    return None


def resolve(db: Database, group: int) -> int:
    """As `heir`, but it has tracks. Raises `UnknownPersonError`."""
    found = heir(db, group)
    if found is None or not db.value("SELECT size FROM groups WHERE id = ?", [found]):
        raise UnknownPersonError(f"There is no group {group}: it may have been named or erased.").advising(
            "`streamproc people groups` lists them."
        )
    return found


def members(db: Database, group: int, limit: int = -1) -> list[int]:
    """The best first."""
    rows = db.execute("SELECT id FROM tracks WHERE group_id = ? ORDER BY key_quality DESC LIMIT ?", [group, limit])
    return [track for (track,) in rows]


def of_tracks(db: Database, track_ids: Iterable[int]) -> dict[int, int]:
    """The group of each that has one."""
    query = f"SELECT id, group_id FROM tracks WHERE id IN {LISTED} AND group_id IS NOT NULL"
    return dict(db.execute(query, [json.dumps(list(track_ids))]))


def move(db: Database, track_ids: Iterable[int], group: int | None) -> None:
    """Those of them that have no name."""
    db.execute(
        f"UPDATE tracks SET group_id = ? WHERE id IN {LISTED} AND status != 'named'",
        [group, json.dumps(list(track_ids))],
    )


def absorb(db: Database, group: int, into: int) -> None:
    """The id of `group` leads to `into` from now on."""
    db.execute("UPDATE groups SET merged_into = ? WHERE id = ?", [into, group])
    db.execute("UPDATE tracks SET group_id = ? WHERE group_id = ?", [into, group])


def companions(db: Database, track_ids: Iterable[int]) -> list[tuple[int, int, int | None]]:
    """Each of these tracks with each track that was seen at the same time, and the latter's group."""
    query = f"SELECT one.id, other.id, other.group_id FROM {_AT_ONCE} WHERE one.id IN {LISTED}"
    return db.execute(query, [json.dumps(list(track_ids))]).fetchall()


def seen_together(db: Database, group: int, other: int) -> bool:
    smaller, larger = sorted((group, other), key=lambda g: db.value("SELECT size FROM groups WHERE id = ?", [g]) or 0)
    return bool(db.value(f"SELECT 1 FROM {_AT_ONCE} WHERE one.group_id = ? AND other.group_id = ?", [smaller, larger]))


def seen_with(db: Database, group: int, person: int) -> bool:
    query = f"SELECT 1 FROM {_AT_ONCE} WHERE one.group_id = ? AND other.person_id = ? AND other.status = 'named'"
    return bool(db.value(query, [group, person]))


def has_backlog(db: Database) -> bool:
    """Whether some tracks wait to be grouped."""
    return bool(db.value("SELECT 1 FROM track_faces WHERE vector IS NULL") or db.value(WAITING))


def listed(db: Database, hidden: bool, unclear: bool, limit: int, offset: int) -> list[Group]:
    """The most seen first."""
    rows = db.execute(
        """SELECT id FROM groups WHERE size > 0 AND (clear OR ?) AND (NOT hidden OR ?)
        ORDER BY size DESC, id LIMIT ? OFFSET ?""",
        [unclear, hidden, limit, offset],
    )
    return [described(db, group) for (group,) in rows.fetchall()]


def described(db: Database, group: int) -> Group:
    count, sources, seconds, first, last, hidden, clear = db.execute(
        """SELECT count(*), count(DISTINCT source_id), total(end - start),
            min(time + start), max(time + start), hidden, clear
        FROM groups JOIN tracks ON group_id = groups.id JOIN origins USING (source_id) WHERE groups.id = ?""",
        [group],
    ).fetchone()
    [cover] = members(db, group, 1)
    picture = db.frame_path(cover)
    return Group(group, count, sources, seconds, local(first), local(last), cover, picture, bool(hidden), bool(clear))
