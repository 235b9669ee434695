"""What readers tell the recorder. Each has a `key` and a `revision`: the latest of a key replaces all before it."""

import math
from typing import Annotated

from msgspec import Meta, Struct

from streamproc.config.cameras import checked_name
from streamproc.links import check_template
from streamproc.pipeline.remote.wire import check_track
from streamproc.recognition.decision import Decision
from streamproc.vision.track import Picture, Track, Waypoint

Key = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
Time = Annotated[float, Meta(ge=0, le=2**33)]


class About(Struct, frozen=True):
    """All that the recorder learns of a camera's configuration."""

    name: str
    link: str | None
    visit_gap: Annotated[float, Meta(ge=0)]

    def __post_init__(self) -> None:
        checked_name(self.name)
        if self.link:
            check_template(self.link)


class Report(Struct, frozen=True, tag=True):
    """A visit so far, whole, so that it needs no earlier report."""

    camera: About
    key: Key
    revision: Annotated[int, Meta(ge=0, le=2**53)]
    track: Track
    closed: bool
    absorbed: list[Key]

    def __post_init__(self) -> None:
        check_track(self.track)

    @property
    def size(self) -> int:
        return len(self.track.picture.jpeg) + sum(len(crop.jpeg) for crop in self.track.crops)


class Pulse(Struct, frozen=True, tag=True):
    """A camera's state: of a spell in which it gave pictures or, with a `problem`, none."""

    camera: About
    key: Key
    revision: int
    start: Time
    end: Time
    problem: str | None
    frame_rate: float
    lag: float
    visits: dict[Key, Waypoint | None]
    """The open ones, with their faces if those are in view."""
    picture: Picture | None

    def __post_init__(self) -> None:
        if not math.isfinite(self.frame_rate + self.lag + sum(sum(at.box) for at in self.visits.values() if at)):
            raise ValueError("a number is not finite")

    @property
    def size(self) -> int:
        return 500 + (len(self.picture.jpeg) if self.picture else 0)


class Verdict(Struct, frozen=True):
    decision: Decision
    basis: str
    """Names the gallery that gave it."""


class Tally(Struct, frozen=True):
    """What a camera has done since its last tally, for the metrics of the program that reads it."""

    camera: str
    counts: dict[str, float]
    seconds: dict[str, float]


class Finished(Struct, frozen=True):
    """A file has been played to its end."""

    camera: str
