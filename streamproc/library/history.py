"""The user's changes, the latest first. `undoing` takes them back."""

import json
import time

from streamproc.grouping_types import Change, ChangeKind
from streamproc.library.database import Database
from streamproc.periods import local
from streamproc.settings import grouping as settings

_DESCRIPTIONS: dict[ChangeKind, str] = {
    "name": "Group {group} is {person}",
    "rename": "{former} is now {person}",
    "merge": "{former} is now part of {person}",
    "merge-groups": "Group {other} is now part of group {group}",
    "split": "Group {group} is split off",
    "hide": "{subject} is hidden",
    "show": "{subject} is shown again",
    "confirm": "Appearance {appearance} is {person}",
    "reject": "Appearance {appearance} is not {person}",
    "apart": "Group {group} is not {second}",
    "born": "The birth date of {person} is {born}",
    "enroll": "A face in a photo is {person}",
}


def begin(
    db: Database,
    kind: ChangeKind,
    person: int | None = None,
    group: int | None = None,
    other_group: int | None = None,
    **details: object,
) -> int:
    """The id of a new change. `details` may hold no name but a former one of `person`, with whom the row goes."""
    change = db.insert(
        "changes",
        time=time.time(),
        kind=kind,
        person_id=person,
        group_id=group,
        other_group_id=other_group,
        details=json.dumps(details),
    )
    db.execute("DELETE FROM changes WHERE id <= ?", [change - settings.HISTORY_LENGTH])
    return change


def note(db: Database, change: int, **details: object) -> None:
    db.execute("UPDATE changes SET details = json_patch(details, ?) WHERE id = ?", [json.dumps(details), change])


def latest(db: Database, limit: int) -> list[Change]:
    rows = db.execute(
        """SELECT changes.id, time, kind, name, group_id, other_group_id, details
        FROM changes LEFT JOIN people ON people.id = person_id ORDER BY changes.id DESC LIMIT ?""",
        [limit],
    )
    changes = []
    for change, when, kind, person, group, other, stored in rows:
        details = json.loads(stored)
        words = {"person": person, "group": group, "other": other, "born": "not known"} | details
        words |= {"subject": person or f"Group {group}", "second": person or f"group {other}"}
        changes.append(Change(change, local(when), kind, _DESCRIPTIONS[kind].format_map(words) + ".", person, group))
    return changes


def former_names(db: Database, person: int) -> list[str]:
    query = "SELECT json_extract(details, '$.former') FROM changes WHERE person_id = ? AND kind IN ('rename', 'merge')"
    return [name for (name,) in db.execute(query, [person])]
