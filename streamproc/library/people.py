"""Who is enrolled, and from which files."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from streamproc.errors import UnknownPersonError, UsageError
from streamproc.library.database import Database
from streamproc.names import clean_name, name_key


class Enrolment(NamedTuple):
    id: int
    name: str
    path: Path
    fingerprint: str
    folder_key: str | None
    """The key of the name under which a people folder offered it; None if it was enrolled directly."""


def person_id(db: Database, name: str) -> int:
    """Raises `UnknownPersonError`, with a suggestion if an enrolled name is close."""
    key = name_key(clean_name(name))
    found: int | None = db.value("SELECT id FROM people WHERE key = ?", [key])
    if found is not None:
        return found
    unknown = f"Nobody named {name!r} is enrolled."
    if hint := did_you_mean(db, name):
        raise UnknownPersonError(f"{unknown} {hint}")
    anyone = db.value("SELECT 1 FROM people")
    advice = "`streamproc people` lists those who are." if anyone else "Add people with `streamproc enroll`."
    raise UnknownPersonError(unknown).advising(advice)


def did_you_mean(db: Database, name: str) -> str:
    """A question that offers the enrolled names that are close to this one; empty if none is."""
    key, names = name_key(clean_name(name)), dict(db.execute("SELECT key, name FROM people ORDER BY key"))
    close = [other for other in names if key in other.split()] or get_close_matches(key, names, n=3)
    return f"Did you mean {' or '.join(repr(names[other]) for other in close)}?" if close else ""


def is_enrolled(db: Database, name: str) -> bool:
    return bool(db.value("SELECT 1 FROM people WHERE key = ?", [name_key(name)]))


def names(db: Database) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM people"))


def name_of(db: Database, person: int) -> str:
    return str(db.value("SELECT name FROM people WHERE id = ?", [person]))


def sample_counts(db: Database) -> dict[str, int]:
    """For each person, in order of name."""
    return dict(
        db.execute(
            """SELECT name, count(*) FROM people CROSS JOIN enrolments ON person_id = people.id
            CROSS JOIN crops ON enrolment_id = enrolments.id GROUP BY people.id ORDER BY key"""
        )
    )


def rename(db: Database, old: str, new: str) -> None:
    person, new = person_id(db, old), clean_name(new)
    if db.value("SELECT 1 FROM people WHERE key = ? AND id != ?", [name_key(new), person]):
        raise UsageError(f"Someone named {new!r} is enrolled already. Choose another name, or merge the two.")
    db.execute("UPDATE people SET name = ?, key = ? WHERE id = ?", [new, name_key(new), person])


def enrolments(db: Database) -> list[Enrolment]:
    rows = db.execute(
        """SELECT enrolments.id, name, path, fingerprint, folder_key
        FROM enrolments JOIN people ON people.id = person_id"""
    )
    return [Enrolment(id_, name, Path(os.fsdecode(path)), *rest) for id_, name, path, *rest in rows]


def add_enrolment(db: Database, name: str, path: Path, fingerprint: str, folder_key: str | None) -> int | None:
    """None if this content is enrolled already."""
    if db.value("SELECT 1 FROM enrolments WHERE fingerprint = ?", [fingerprint]):
        return None
    return db.insert(
        "enrolments",
        person_id=find_or_add(db, name),
        path=os.fsencode(path),
        fingerprint=fingerprint,
        folder_key=folder_key,
    )


def make_undoable(db: Database, enrolment: int, change: int) -> None:
    db.execute("UPDATE enrolments SET change_id = ? WHERE id = ?", [change, enrolment])


def move_enrolment(db: Database, enrolment: int, name: str, path: Path, folder_key: str | None) -> None:
    """Follow it with `drop_those_without_samples`, once any new samples are stored."""
    db.execute(
        "UPDATE enrolments SET person_id = ?, path = ?, folder_key = ? WHERE id = ?",
        [find_or_add(db, name), os.fsencode(path), folder_key, enrolment],
    )


def remove_enrolment(db: Database, enrolment: int) -> None:
    db.execute("DELETE FROM enrolments WHERE id = ?", [enrolment])
    drop_those_without_samples(db)


def remove_person(db: Database, person: int) -> None:
    db.execute("DELETE FROM people WHERE id = ?", [person])


def reference_size(db: Database) -> tuple[int, int]:
    """The people and the crops of the reference set."""
    query = "SELECT count(DISTINCT reference_id), count(*) FROM crops WHERE reference_id IS NOT NULL"
    count, crops = db.execute(query).fetchone()
    return count, crops


def find_or_add(db: Database, name: str) -> int:
    key = name_key(name)
    return db.value("SELECT id FROM people WHERE key = ?", [key]) or db.insert("people", name=name, key=key)


def drop_those_without_samples(db: Database) -> None:
    db.execute("DELETE FROM people WHERE id NOT IN (SELECT person_id FROM enrolments)")


def mark_changed(db: Database, person: int) -> None:
    """The tracks near them are to be decided again."""
    db.execute("UPDATE people SET changed = 1 WHERE id = ?", [person])
