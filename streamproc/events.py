"""What cameras tell: events, their state, and their outages. Times are Unix time."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from streamproc.geometry import Box
from streamproc.types import Status

EventKind = Literal["started", "named", "stranger", "ended", "online", "offline"]
UNWATCHED = "was not being watched"
"""The cause of an outage in which no reader ran."""


@dataclass(frozen=True, slots=True)
class Event:
    """`online` and `offline` are about the camera. The others are about an appearance, and share its `visit`."""

    kind: EventKind
    time: float
    """When it was raised; for `online` and `offline`, when the pictures began or stopped."""
    camera: str
    visit: str | None = None
    person: str | None = None
    status: Status | None = None
    """Provisional, except in `ended`."""
    score: float | None = None
    start: float | None = None
    end: float | None = None
    """When the face was last seen, so far."""
    box: Box | None = None
    frame_size: tuple[int, int] | None = None
    link: str | None = None
    """Opens the user's recorder at `start`."""
    problem: str | None = None
    """Why the camera is offline."""
    picture: bytes | None = field(default=None, repr=False)
    """The best frame so far, as JPEG. `box` is in `frame_size`, to which this may be reduced."""


class PastEvent(NamedTuple):
    """An event as the library keeps it."""

    id: int
    kind: EventKind
    time: float
    camera: str
    appearance: int | None
    person: str | None
    problem: str | None


class Outage(NamedTuple):
    camera: str
    start: float
    end: float | None
    """None while it lasts."""
    cause: str


class SeenFace(NamedTuple):
    box: Box
    person: str | None
    status: Status


@dataclass(frozen=True, slots=True)
class CameraView:
    """A camera's latest picture."""

    time: float
    frame_size: tuple[int, int]
    faces: list[SeenFace]
    jpeg: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class CameraState:
    name: str
    state: Literal["online", "offline", "unwatched"]
    problem: str | None
    heard: float
    frame_rate: float
    lag: float
    """Seconds from a frame's arrival to the look at it."""
    view: CameraView | None


class QueueHealth(NamedTuple):
    """Redis, as the recorder last saw it."""

    time: float
    reachable: bool
    workers: int = 0
    waiting: int = 0
    failed: int = 0


class Retention(NamedTuple):
    """How long a camera's appearances are kept. None is no limit."""

    unknown_days: float | None
    named_days: float | None = None
    max_bytes: int | None = None
