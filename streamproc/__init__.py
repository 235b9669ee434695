"""Find when a person appears in your videos and photos. docs/python.md describes this API."""

from streamproc.api.library import Library
from streamproc.errors import LibraryError, ModelError, StreamprocError, UnknownPersonError, UsageError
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
)

__version__ = "0.1.0"
__all__ = [
    "Appearance",
    "Box",
    "EnrollReport",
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
    "StreamprocError",
    "UnknownPersonError",
    "UsageError",
]
