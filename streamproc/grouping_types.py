"""The values with which unknown people are listed, and mistakes are found and undone."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

ChangeKind = Literal[
    "name", "rename", "merge", "merge-groups", "split", "hide", "show", "confirm", "reject", "apart", "born", "enroll"
]


@dataclass(frozen=True, slots=True)
class Group:
    """One unknown person."""

    id: int
    appearances: int
    sources: int
    seconds: float
    first: datetime
    last: datetime
    cover: int
    """The id of their best appearance."""
    picture: Path
    """Its key frame."""
    hidden: bool
    clear: bool
    """False if all its faces are too poor to know the person by."""


@dataclass(frozen=True, slots=True)
class Match:
    """An uncertain one: is this appearance that person?"""

    appearance: int
    person: str
    named: bool
    """Whether it bears the name now."""
    score: float
    recorded: datetime
    picture: Path


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A group that may be the same person as another group, or as someone enrolled."""

    group: int
    other_group: int | None
    person: str | None
    score: float
    days_apart: float | None
    """Between their periods of footage: 0 if those overlap, None if the person has none."""


@dataclass(frozen=True, slots=True)
class Change:
    """Something that the user did, and can undo."""

    id: int
    time: datetime
    kind: ChangeKind
    description: str
    person: str | None
    group: int | None
    """After a split, the new group; after a merge, the one that stays."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What to tell the user as it is made, such as that the name is new. The history does not keep them."""
