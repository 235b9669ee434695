"""Finding appearances, and writing their key frames."""

import os
from typing import get_args

from streamproc.api.base import StrPath, destination
from streamproc.api.filters import source_matcher
from streamproc.api.people import People
from streamproc.errors import UsageError
from streamproc.library import appearances
from streamproc.library import people as stored_people
from streamproc.library.database import open_library
from streamproc.periods import When, period
from streamproc.types import (
    Appearance,
    KeyFrameMode,
    KeyFrameReport,
)


class Searching(People):
    def find(
        self,
        name: str | None = None,
        *,
        source: StrPath | None = None,
        since: When | None = None,
        until: When | None = None,
    ) -> list[Appearance]:
        """One person's appearances, or everyone's with the unknown, in order of recording.

        Args:
            source: A file or folder: its path, its name, or a glob pattern.
            since: A local date or time, or `today` or `yesterday`.
            until: The same. A day, month or year counts to its end.

        Raises:
            UnknownPersonError: Nobody of that name is enrolled.
        """
        first, last = period(since, until)
        self._switch_if_asked()
        self.update_groups()
        with open_library(self.folder) as db:
            person = None if name is None else stored_people.person_id(db, name)
            places = None if source is None else appearances.places(db, source_matcher(os.fspath(source)))
            return appearances.find(db, person, first=first, last=last, places=places)

    def keyframes(
        self,
        name: str,
        out: StrPath,
        *,
        mode: KeyFrameMode = "best",
        source: StrPath | None = None,
        since: When | None = None,
        until: When | None = None,
    ) -> KeyFrameReport:
        """Write a person's frames at full resolution, and a contact sheet. No file is overwritten.

        Args:
            mode: The `best` of each appearance, the best of each view (`per-view`), or `all` frames.
        """
        from streamproc.outputs.keyframes import write_key_frames

        if mode not in get_args(KeyFrameMode):
            raise UsageError(f"There is no mode {mode!r}. Use one of {', '.join(get_args(KeyFrameMode))}.")
        found = self.find(name, source=source, since=since, until=until)
        with open_library(self.folder) as db:
            return write_key_frames(db, found, mode, destination(out))
