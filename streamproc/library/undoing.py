"""Taking back the latest change. What has been erased or has expired since then stays gone."""

import json
from collections import defaultdict
from typing import Any

from streamproc.errors import UsageError
from streamproc.grouping_types import Change
from streamproc.library import groups, history, people, teaching
from streamproc.library.correcting import rename_tracks
from streamproc.library.database import LISTED, Database
from streamproc.library.editing import MOVED_BY_A_MERGE
from streamproc.names import name_key


def undo(db: Database, expected: int | None) -> Change:
    """Call it within a transaction."""
    if not (latest := history.latest(db, 1)):
        raise UsageError("There is nothing to undo.")
    [change] = latest
    if expected not in (None, change.id):
        raise UsageError(f"Only the latest change can be undone, and that is now: {change.description}")
    query = "SELECT person_id, other_group_id, details FROM changes WHERE id = ?"
    person, other_group, stored = db.execute(query, [change.id]).fetchone()
    details = json.loads(stored)
    corrected = db.execute(
        """SELECT track_id, earlier_group, person_id FROM corrections
        JOIN corrected_tracks ON correction_id = corrections.id WHERE change_id = ?""",
        [change.id],
    ).fetchall()
    for table in ("enrolments", "corrections", "groups_apart"):
        db.execute(f"DELETE FROM {table} WHERE change_id = ?", [change.id])
    db.execute("DELETE FROM changes WHERE id = ?", [change.id])
    _restore_samples(db, details.get("withdrawn", []))
    _restore(db, change, person, other_group, details)
    for involved in {involved for *_, involved in corrected if involved}:
        people.mark_changed(db, involved)
    people.drop_those_without_samples(db)
    rename_tracks(db, sorted({track for track, _, involved in corrected if involved}))
    _restore_groups(db, {track: group for track, group, _ in corrected})
    return change


def _restore(db: Database, change: Change, person: int, other_group: int, details: dict[str, Any]) -> None:
    if change.kind in ("rename", "merge"):
        former = details["former"]
        holder = db.value("SELECT id FROM people WHERE key = ?", [name_key(former)])
        if holder and (holder != person or change.kind == "merge"):
            raise UsageError(f"Someone else has since been enrolled as {former!r}, so that cannot be undone.")
    match change.kind:
        case "rename":
            people.rename(db, people.name_of(db, person), former)
        case "merge":
            gone, born, hidden = details["row"]
            db.insert("people", id=gone, name=former, key=name_key(former), born=born, hidden=hidden)
            for table in MOVED_BY_A_MERGE:
                moved = json.dumps(details["moved"][table])
                db.execute(
                    f"UPDATE {table} SET person_id = ? WHERE person_id = ? AND id IN {LISTED}", [gone, person, moved]
                )
            # A sample that was withdrawn and restored since then has a new id.
            theirs = "SELECT id FROM corrections WHERE person_id = ?1"
            db.execute(f"UPDATE enrolments SET person_id = ?1 WHERE correction_id IN ({theirs})", [gone])
            db.execute("UPDATE people SET born = ? WHERE id = ?", [details["was"], person])
        case "born":
            db.execute("UPDATE people SET born = ? WHERE id = ?", [details["was"], person])
        case "hide" | "show":
            table = "people" if person else "groups"
            db.execute(f"UPDATE {table} SET hidden = ? WHERE id = ?", [details["was"], person or change.group])
        case "merge-groups":
            db.execute("UPDATE groups SET merged_into = NULL WHERE id = ?", [other_group])


def _restore_samples(db: Database, withdrawn: list[list[Any]]) -> None:
    for change, person, track, places in withdrawn:
        teaching.copy(db, db.value("SELECT id FROM changes WHERE id = ?", [change]), person, track, places)


def _restore_groups(db: Database, earlier: dict[int, int | None]) -> None:
    by_group = defaultdict(list)
    for track, group in earlier.items():
        by_group[group].append(track)
    for group, track_ids in by_group.items():
        if group:
            db.execute("INSERT OR IGNORE INTO groups (id) VALUES (?)", [group])
        groups.move(db, track_ids, group and groups.heir(db, group))
