"""Find when a person appears in your videos and photos. docs/python.md describes this API."""

from streamproc.api.evaluation import Evaluation
from streamproc.api.library import Library
from streamproc.choice import Choice
from streamproc.errors import (
    LibraryError,
    ModelError,
    StreamprocError,
    TooLittleDataError,
    UnknownPersonError,
    UsageError,
)
from streamproc.geometry import Box
from streamproc.types import (
    Appearance,
    EnrollReport,
    ForgetReport,
    IndexReport,
    KeyFrame,
    KeyFrameReport,
    Person,
    Problem,
    Progress,
    ReferenceReport,
)

__version__ = "0.1.0"
__all__ = [
    "Appearance",
    "Box",
    "Choice",
    "EnrollReport",
    "Evaluation",
    "ForgetReport",
    "IndexReport",
    "KeyFrame",
    "KeyFrameReport",
    "Library",
    "LibraryError",
    "ModelError",
    "Person",
    "Problem",
    "Progress",
    "ReferenceReport",
    "StreamprocError",
    "TooLittleDataError",
    "UnknownPersonError",
    "UsageError",
]
