"""Find when a person appears in your videos and photos, or on your cameras. docs/python.md describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING

from streamproc.browsing_types import Lane, Likeness, NotFoundError, Overview, Page, Profile, Source
from streamproc.choice import Choice
from streamproc.errors import (
    DeviceError,
    LibraryError,
    ModelError,
    StreamprocError,
    TooLittleDataError,
    UnknownPersonError,
    UsageError,
)
from streamproc.events import CameraState, Event, Outage, PastEvent, QueueHealth
from streamproc.exports import ExportReport, Moment
from streamproc.geometry import Box
from streamproc.grouping_types import Change, Group, Match, Suggestion
from streamproc.receipt import ForgetReport
from streamproc.types import (
    Appearance,
    EnrollReport,
    IndexReport,
    KeyFrame,
    KeyFrameReport,
    Person,
    Problem,
    Progress,
    ReferenceReport,
)

if TYPE_CHECKING:
    from streamproc.api.evaluation import Evaluation
    from streamproc.api.library import Library
else:
    # Every child process imports this package, and needs neither.
    _ON_DEMAND = {"Evaluation": "streamproc.api.evaluation", "Library": "streamproc.api.library"}

    def __getattr__(name: str) -> type:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_ON_DEMAND[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *_ON_DEMAND]


__version__ = "0.3.0"
__all__ = [
    "Appearance",
    "Box",
    "CameraState",
    "Change",
    "Choice",
    "DeviceError",
    "EnrollReport",
    "Evaluation",
    "Event",
    "ExportReport",
    "ForgetReport",
    "Group",
    "IndexReport",
    "KeyFrame",
    "KeyFrameReport",
    "Lane",
    "Library",
    "LibraryError",
    "Likeness",
    "Match",
    "ModelError",
    "Moment",
    "NotFoundError",
    "Outage",
    "Overview",
    "Page",
    "PastEvent",
    "Person",
    "Problem",
    "Profile",
    "Progress",
    "QueueHealth",
    "ReferenceReport",
    "Source",
    "StreamprocError",
    "Suggestion",
    "TooLittleDataError",
    "UnknownPersonError",
    "UsageError",
]
