"""Writing videos, subtitles and sidecars, and making clips for a browser."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from streamproc.api.base import StrPath, destination
from streamproc.api.filters import source_matcher
from streamproc.api.searching import Searching
from streamproc.errors import MediaError, UsageError
from streamproc.exports import ExportReport
from streamproc.library import footage
from streamproc.library.database import open_library
from streamproc.library.footage import Footage
from streamproc.media.discovery import absolute
from streamproc.periods import When, period
from streamproc.settings import export as settings
from streamproc.types import Appearance

if TYPE_CHECKING:
    from streamproc.api.export_companions import Companions


class Exporting(Searching):
    def export_highlights(
        self,
        name: str,
        out: StrPath,
        *,
        length: float = settings.HIGHLIGHTS_S,
        size: tuple[int, int] | None = None,
        stills: bool = False,
        source: StrPath | None = None,
        since: When | None = None,
        until: When | None = None,
        jobs: int | None = None,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> ExportReport:
        """Write one video of a person's moments, spread over the years, in order. No file is overwritten.

        Args:
            out: A file that ends in `.mp4`, or a folder.
            length: In seconds. The video is shorter if there is less footage.
            size: Width and height. Default: the shape of most moments, at most 1920x1080.
            stills: Also show photos, and cameras' best frames.
            on_progress: Gets the number of moments that are done, and of all.
        """
        from streamproc.api.export_videos import Videos

        _require("length", length, 1, settings.MAX_HIGHLIGHTS_S, "seconds")
        for side in size or ():
            _require("width and height", side, *settings.SIDE_PX, "pixels")
        path = destination(out)
        is_file = path.suffix and not path.is_dir() and os.path.basename(out)
        folder, file = (path.parent, path) if is_file else (path, None)
        if file and file.suffix.lower() != ".mp4":
            raise UsageError(
                f"The video is an MP4 file. Name it {file.stem}.mp4, or end a folder's name with {os.sep}."
            )
        videos = Videos(self.find(name, source=source, since=since, until=until), self._indexed(), jobs, on_progress)
        return videos.highlights(folder, file, length, size, stills)

    def export_clips(
        self,
        name: str,
        out: StrPath,
        *,
        padding: float = settings.PADDING_S,
        source: StrPath | None = None,
        since: When | None = None,
        until: When | None = None,
        jobs: int | None = None,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> ExportReport:
        """Write each of a person's appearances as a video of its own, into a folder. No file is overwritten.

        Args:
            padding: Seconds before and after each. Appearances that then meet make one clip.
            on_progress: Gets the number of clips that are done, and of all.
        """
        from streamproc.api.export_videos import Videos

        _require("padding", padding, 0, settings.MAX_PADDING_S, "seconds")
        videos = Videos(self.find(name, source=source, since=since, until=until), self._indexed(), jobs, on_progress)
        return videos.clips(destination(out), padding)

    def export_subtitles(
        self,
        out: StrPath | None = None,
        *,
        update: bool = False,
        source: StrPath | None = None,
        since: When | None = None,
        until: When | None = None,
    ) -> ExportReport:
        """Write `<video>.people.vtt` for each video in which someone is named. No file of the user's is overwritten.

        Args:
            out: A folder, in which the videos' folders are mirrored. Default: beside each video.
            update: Renew or remove earlier exports, if nobody has edited them.
        """
        return self._companions(out, update, source, since, until).subtitles()

    def export_sidecars(
        self,
        out: StrPath | None = None,
        *,
        update: bool = False,
        source: StrPath | None = None,
        since: When | None = None,
        until: When | None = None,
        jobs: int | None = None,
    ) -> ExportReport:
        """Write `<file>.xmp` for each video and photo in which someone is named, as `export_subtitles` does."""
        return self._companions(out, update, source, since, until).sidecars(jobs)

    def clip(self, source: Appearance | StrPath, start: float | None = None, end: float | None = None) -> Path:
        """A short MP4 that any browser plays, made on demand and cached in the library. Its 0:00 is `start`.

        Args:
            source: An appearance, whose times are the defaults, or an indexed video.
            end: It is cut to the end of the video, and to 20 s after `start`.

        Raises:
            MediaError: The source is gone, changed or broken, or is a photo or a camera.
        """
        from streamproc.api.playing import quick_clip

        if isinstance(source, Appearance):
            start, end = source.start if start is None else start, source.end if end is None else end
        return quick_clip(self.folder, self._footage_of(source), start or 0.0, end)

    def browser_type(self, source: Appearance | StrPath) -> str | None:
        """The media type under which browsers play an indexed video as it is; None if it takes a `clip`.

        Raises:
            MediaError: As `clip` does.
        """
        from streamproc.api.playing import browser_type

        return browser_type(self._footage_of(source))

    def _indexed(self) -> dict[Path, Footage]:
        with open_library(self.folder) as db:
            return footage.every(db)

    def _footage_of(self, source: Appearance | StrPath) -> Footage:
        if isinstance(source, Appearance) and source.camera is not None:
            raise MediaError("it is a camera, of which no video is kept")
        with open_library(self.folder) as db:
            return footage.at(db, source.source if isinstance(source, Appearance) else absolute(source))

    def _companions(
        self, out: StrPath | None, update: bool, source: StrPath | None, since: When | None, until: When | None
    ) -> "Companions":
        from streamproc.api.export_companions import Companions

        found, indexed = self.find(None, source=source), self._indexed()
        # A period chooses files, by their own dates, since `forget` may have left one no appearance.
        with open_library(self.folder) as db:
            paths = footage.recorded_in(db, *period(since, until))
        if source is not None:
            paths = set(filter(source_matcher(os.fspath(source)), paths))
        return Companions(indexed, paths, found, None if out is None else destination(out), update)


def _require(what: str, value: float, least: float, most: float, unit: str) -> None:
    if not least <= value <= most:
        raise UsageError(f"The {what} must be from {least:,} to {most:,} {unit}.")
