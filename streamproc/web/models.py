"""The JSON that the API gives, where it is not one of the library's own values as it stands."""

from datetime import datetime
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from streamproc.grouping_types import Change
from streamproc.types import Status
from streamproc.web.rendering import readable

Item = TypeVar("Item")
Text = Annotated[str, BeforeValidator(readable)]
Box = Annotated[tuple[float, float, float, float], Field(description="x, y, width, height, in the upright frame.")]


class Model(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Failure(Model):
    detail: str = Field(description="The cause and the remedy.")


class Slice(Model, Generic[Item]):
    """Fewer items than `limit` means that there are no more."""

    items: list[Item]


class Page(Slice[Item], Generic[Item]):
    total: int


class KeyFrame(Model):
    time: float
    box: Box
    yaw: float
    quality: float
    frame_size: tuple[int, int]


class Appearance(Model):
    """As `streamproc find --json` gives it."""

    id: int
    person: str | None
    group: int | None
    source: Text
    start: float
    end: float
    score: float
    status: Status
    candidate: str | None
    recorded: datetime
    key_frame: KeyFrame
    camera: str | None
    visit: str | None
    link: str | None


class Group(Model):
    id: int
    appearances: int
    sources: int
    seconds: float
    first: datetime
    last: datetime
    cover: int = Field(description="The id of their best appearance.")
    hidden: bool
    clear: bool


class Bar(Model):
    period: str
    appearances: int


class View(Model):
    yaw: int
    crop: int | None
    enrolled: bool


class Overview(Model):
    sources: int
    seconds: float
    bars: list[Bar]
    views: list[View]


class Source(Model):
    id: int
    kind: Literal["video", "photo", "camera"]
    path: Text
    recorded: datetime | None
    duration: float
    people: list[str]
    appearances: int
    cover: int | None


class Lane(Model):
    person: str | None
    group: int | None
    appearances: list[Appearance]


class Match(Model):
    appearance: int
    person: str
    named: bool = Field(description="Whether it bears the name now.")
    score: float
    recorded: datetime


class Likeness(Model):
    appearance: Appearance
    similarity: float


class Faces(Model):
    boxes: list[Box] = Field(description="From the left. The first is face 1.")
    frame_size: tuple[int, int]
    preview: str = Field(description="The photo, upright and reduced, as a data URL.")


class Enrolled(Model):
    new: bool = Field(description="False if this face was enrolled already.")
    notes: list[Text]
    change: Change | None = Field(description="What `undo` takes back, if anything.")


class Receipt(Model):
    dry_run: bool = Field(description="If true, nothing was erased: this is what would be.")
    name: str | None = Field(description="Who it is, if they are enrolled.")
    erased: list[Text]
    remaining: list[Text]
    problems: list[Text] = Field(description="What should have been erased and could not be, such as Redis's data.")


class SeenFace(Model):
    box: Box
    person: str | None
    status: Status


class CameraView(Model):
    time: float
    frame_size: tuple[int, int]
    faces: list[SeenFace]


class Camera(Model):
    name: str
    state: Literal["online", "offline", "unwatched"]
    problem: str | None
    heard: float
    frame_rate: float
    lag: float
    view: CameraView | None


class Event(Model):
    id: int
    kind: str
    time: float
    camera: str
    appearance: int | None
    person: str | None
    problem: str | None


class Queue(Model):
    time: float
    reachable: bool
    workers: int
    waiting: int
    failed: int
