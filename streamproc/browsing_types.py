"""The values with which the library is browsed, a page at a time."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Generic, Literal, NamedTuple, TypeVar

from streamproc.errors import UsageError
from streamproc.types import Appearance

Item = TypeVar("Item")


class NotFoundError(UsageError):
    """The library has no appearance, source or picture with that id."""


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    total: int
    """On all the pages together."""


@dataclass(frozen=True, slots=True)
class Profile:
    """Someone who is enrolled. Copies of a file count once."""

    name: str
    appearances: int
    portrait: int | None
    """The id of a crop: their best sample, or its original in the footage."""
    born: date | None
    hidden: bool


class Bar(NamedTuple):
    period: str
    """`2019`, `2019-07` or `2019-07-14`, as `since` and `until` take it."""
    appearances: int


class View(NamedTuple):
    yaw: int
    crop: int | None
    """The id of the best crop from this side, if there is any."""
    enrolled: bool


@dataclass(frozen=True, slots=True)
class Overview:
    """When a person or a group was seen, and from which sides."""

    sources: int
    seconds: float
    bars: list[Bar]
    views: list[View]


@dataclass(frozen=True, slots=True)
class Source:
    id: int
    kind: Literal["video", "photo", "camera"]
    path: Path
    """Of a file's copies, one that exists; or the camera's name."""
    recorded: datetime | None
    duration: float
    people: list[str]
    appearances: int
    cover: int | None
    """The id of an appearance, whose key frame can stand for the source."""


@dataclass(frozen=True, slots=True)
class Lane:
    """One person's, or one group's, appearances in a source."""

    person: str | None
    group: int | None
    appearances: list[Appearance]


class Likeness(NamedTuple):
    appearance: Appearance
    similarity: float
