"""The values that the API takes and gives. This module is light: `find` loads little else."""

from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from streamproc.errors import unreadable
from streamproc.geometry import Box

Status = Literal["named", "stranger", "unclear"]
"""A stranger is a good face that is clearly nobody enrolled. Any other unnamed face is unclear."""

KeyFrameMode = Literal["best", "per-view", "all"]


class Problem(NamedTuple):
    """A file that could not be used in full: the cause, and the remedy where there is one."""

    path: Path
    cause: str

    @classmethod
    def of(cls, path: Path, error: OSError) -> "Problem":
        return cls(path, unreadable(error))


@dataclass(frozen=True, slots=True)
class KeyFrame:
    time: float
    box: Box
    yaw: float
    """Degrees, positive when the nose points to the image's right."""
    quality: float
    frame_size: tuple[int, int]
    """The width and height of the upright frame, to which `box` refers."""
    path: Path
    """The frame in the library: reduced for a file, whole for a camera."""


@dataclass(frozen=True, slots=True)
class Appearance:
    """A range of time in which one person's face is in one source."""

    id: int
    """Copies of a file share their appearances' ids."""
    person: str | None
    source: Path
    """The file, or the camera's name."""
    start: float
    """Seconds from the start of the file; Unix time for a camera. A photo starts and ends at 0."""
    end: float
    score: float
    """The similarity to `person`, or to the nearest enrolled person; 0 if nobody is enrolled."""
    status: Status
    candidate: str | None
    """The nearest enrolled person, when the status is unclear."""
    recorded: datetime
    """When the appearance began, in local time."""
    key_frame: KeyFrame
    camera: str | None = None
    visit: str | None = None
    """For a camera: as in the appearance's events."""
    link: str | None = None
    """Opens the camera's recorder at this moment."""
    group: int | None = None
    """The same for all of one unknown person's appearances; None for someone named."""


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    samples: int
    """Enrolled crops of their face."""
    appearances: int
    sources: int
    seconds: float
    born: date | None = None
    hidden: bool = False


@dataclass(slots=True)
class EnrollReport:
    enrolled: list[tuple[str, Path]] = field(default_factory=list)
    """Each file that was learned, with the person's name."""
    unchanged: int = 0
    """Files that were enrolled already."""
    refused: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What else the user should know, such as a forgotten person who was left out."""


@dataclass(slots=True)
class IndexReport:
    indexed: int = 0
    unchanged: int = 0
    moved: int = 0
    """Files known by their content under another path: moved, renamed or copied."""
    video_seconds: float = 0.0
    """The length of the video that this run decoded."""
    problems: list[Problem] = field(default_factory=list)
    enrolment: EnrollReport = field(default_factory=EnrollReport)
    people: list[Person] = field(default_factory=list)
    """Everyone enrolled, with what was found of them under the indexed paths."""
    unknown: int = 0
    """Appearances without a name under the indexed paths."""


@dataclass(slots=True)
class Progress:
    """How far `index` has come with the files that need reading."""

    files_done: int = 0
    files_total: int = 0
    bytes_done: float = 0
    bytes_total: float = 0
    video_seconds: float = 0.0


@dataclass(slots=True)
class KeyFrameReport:
    frames: list[Path] = field(default_factory=list)
    contact_sheets: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


@dataclass(slots=True)
class ReferenceReport:
    people: int = 0
    crops: int = 0
    skipped: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Who was left out, and why."""
