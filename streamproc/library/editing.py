"""Changing an enrolled person. Call each within a transaction; each is one change in the history."""

import json
from datetime import date

from streamproc.errors import UsageError
from streamproc.library import corrections, history, people
from streamproc.library.correcting import withdraw_before_birth
from streamproc.library.database import LISTED, Database
from streamproc.library.naming import Namer
from streamproc.settings import grouping as settings

MOVED_BY_A_MERGE = ("enrolments", "corrections", "changes", "events")


def rename(db: Database, name: str, new_name: str) -> None:
    person = people.person_id(db, name)
    history.begin(db, "rename", person, former=people.name_of(db, person))
    people.rename(db, name, new_name)


def merge(db: Database, name: str, into: str) -> None:
    gone, kept = people.person_id(db, name), people.person_id(db, into)
    if gone == kept:
        raise UsageError(f"{name!r} and {into!r} are one person already.")
    row = "SELECT name, born, hidden FROM people WHERE id = ?"
    (former, born, hidden), (_, was, _) = db.execute(row, [gone]).fetchone(), db.execute(row, [kept]).fetchone()
    moved = {
        table: [id_ for (id_,) in db.execute(f"SELECT id FROM {table} WHERE person_id = ?", [gone])]
        for table in MOVED_BY_A_MERGE
    }
    change = history.begin(db, "merge", kept, former=former, row=[gone, born, hidden], was=was, moved=moved)
    # "Not the one" of a track that bears the other's name only chose between the two.
    for one, other in ((gone, kept), (kept, gone)):
        named = db.execute(
            f"SELECT id FROM tracks WHERE id IN {LISTED} AND status = 'named' AND person_id = ?",
            [json.dumps(corrections.rejected_tracks(db).get(one, [])), other],
        )
        corrections.add(db, change, "is", kept, [track for (track,) in named.fetchall()])
    for table in MOVED_BY_A_MERGE:
        db.execute(f"UPDATE {table} SET person_id = ? WHERE person_id = ?", [kept, gone])
    db.execute("UPDATE people SET born = coalesce(born, ?) WHERE id = ?", [born, kept])
    people.remove_person(db, gone)
    withdraw_before_birth(db, change, kept)
    Namer(db).decide(())


def hide(db: Database, name: str, hidden: bool) -> None:
    person = people.person_id(db, name)
    was = db.value("SELECT hidden FROM people WHERE id = ?", [person])
    if was == hidden:
        raise UsageError(f"{name!r} is {'hidden already' if hidden else 'not hidden'}.")
    history.begin(db, "hide" if hidden else "show", person, was=was)
    db.execute("UPDATE people SET hidden = ? WHERE id = ?", [hidden, person])


def set_birth_date(db: Database, name: str, born: date | str | None) -> None:
    person, day = people.person_id(db, name), None if born is None else _day(born)
    was = db.value("SELECT born FROM people WHERE id = ?", [person])
    if was == day:
        raise UsageError(f"The birth date of {name!r} is {day} already." if day else f"{name!r} has no birth date.")
    change = history.begin(db, "born", person, was=was, born=day or "not known")
    db.execute("UPDATE people SET born = ? WHERE id = ?", [day, person])
    withdraw_before_birth(db, change, person)
    Namer(db).decide(())


def _day(born: date | str) -> str:
    try:
        day = date.fromisoformat(born.strip()) if isinstance(born, str) else date(born.year, born.month, born.day)
    except ValueError:
        raise UsageError(f"Cannot read {born!r} as a birth date. Write it as 2019-07-14.") from None
    if day > date.today() or day.year < settings.EARLIEST_BIRTH_YEAR:
        raise UsageError(f"A birth date must lie between {settings.EARLIEST_BIRTH_YEAR} and today, and {day} does not.")
    return day.isoformat()
