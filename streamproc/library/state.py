"""The library's one row of state: its recogniser, and what its names rest on."""

import json
from dataclasses import asdict
from typing import NamedTuple

from streamproc.choice import Choice
from streamproc.library.database import Database


class Basis(NamedTuple):
    """All that a decision depends on. A revision is a random number, so a rollback never reuses one."""

    choice: Choice
    samples_revision: int
    reference_revision: int


def choice(db: Database) -> Choice:
    return Choice(**json.loads(db.value("SELECT recogniser FROM state")))


def choose(db: Database, chosen: Choice) -> None:
    db.execute("UPDATE state SET recogniser = ?", [json.dumps(asdict(chosen))])


def basis(db: Database) -> Basis:
    samples, reference = db.execute("SELECT samples_revision, reference_revision FROM state").fetchone()
    chosen = choice(db)
    return Basis(chosen, samples, 0 if chosen.method == "direct" else reference)


def reference_changed(db: Database) -> None:
    db.execute("UPDATE state SET reference_revision = random()")


def names_are_current(db: Database) -> bool:
    return bool(db.value("SELECT named_with = ? FROM state", [label(db)]))


def has_named_with_choice(db: Database) -> bool:
    """Whether the names, current or not, are from the recogniser that is chosen now."""
    return bool(db.value("SELECT named_with FROM state").startswith(f"{choice(db)} "))


def mark_names_current(db: Database) -> None:
    db.execute("UPDATE people SET changed = 0 WHERE changed")
    db.execute("UPDATE state SET named_with = ?", [label(db)])


def shortfall(db: Database) -> list[str]:
    return [line for line in db.value("SELECT shortfall FROM state").split("\n") if line]


def set_shortfall(db: Database, lines: list[str]) -> None:
    db.execute("UPDATE state SET shortfall = ?", ["\n".join(lines)])


def label(db: Database) -> str:
    """The basis, as text."""
    return " ".join(map(str, basis(db)))
