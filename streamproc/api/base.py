"""What every part of `Library` builds on: its folder, its recogniser and its processes."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import platformdirs

from streamproc.choice import Choice, DetectorName, Features, Method, Similarity, Views
from streamproc.errors import UsageError
from streamproc.library import state
from streamproc.library.database import open_library
from streamproc.media.discovery import absolute

if TYPE_CHECKING:
    from streamproc.pipeline.pool import Pool
    from streamproc.pipeline.tools import Tools

StrPath = str | os.PathLike[str]


class Base:
    def __init__(
        self,
        folder: StrPath | None = None,
        models: StrPath | None = None,
        *,
        method: Method | None = None,
        features: Features | None = None,
        similarity: Similarity | None = None,
        views: Views | None = None,
        detector: DetectorName | None = None,
        decoder: str | None = None,
        device: str | None = None,
    ) -> None:
        self._decoder, self._device = decoder, device
        self._wanted = {"method": method, "features": features, "similarity": similarity, "views": views}
        self._detector = detector or "yunet"
        if self._detector not in get_args(DetectorName):
            raise UsageError(f"There is no detector {detector!r}. Use one of {', '.join(get_args(DetectorName))}.")
        self.folder = absolute(folder or os.environ.get("STREAMPROC_DATA") or platformdirs.user_data_path("streamproc"))
        models = models or os.environ.get("STREAMPROC_MODELS")
        self._models = absolute(models) if models else None

    def choice(self) -> Choice:
        """The recogniser: the library's, with whatever was given when this object was made."""
        with open_library(self.folder) as db:
            return state.choice(db).changed(**self._wanted)

    def update_names(self) -> Choice:
        """Switch to `choice()` now, train it if need be, and name all footage from the stored crops.

        Raises:
            TooLittleDataError: It cannot be trained. The library keeps its recogniser and its names.
        """
        from streamproc.library.naming import switch

        choice = self.choice()
        with open_library(self.folder, create=choice != Choice()) as db:
            switch(db, choice)
        return choice

    def _switch_if_asked(self) -> None:
        if any(self._wanted.values()):
            self.update_names()

    def _pool(self, jobs: int | None) -> "Pool":
        from streamproc.pipeline.pool import Pool

        return Pool(checked_jobs(jobs), self._tools)

    def _tools(self, decoder: str | None = None, device: str | None = None) -> "Tools":
        """The arguments are a configuration's, which this object's own outrank."""
        from streamproc.pipeline.tools import checked_tools

        return checked_tools(self._models, self._detector, self._decoder or decoder, self._device or device)


def destination(out: StrPath) -> Path:
    # An unset variable in a script would otherwise stand for the current folder.
    if not os.fspath(out):
        raise UsageError("Name a folder to write to.")
    return absolute(out)


def checked_jobs(jobs: int | None) -> int | None:
    if jobs is not None and jobs < 1:
        raise UsageError("The number of jobs must be 1 or more.")
    return jobs
