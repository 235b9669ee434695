"""Writing videos, subtitles and sidecars, and making clips for a browser."""

from pathlib import Path

from streamproc.api.base import Base, StrPath
from streamproc.errors import MediaError
from streamproc.library import footage
from streamproc.library.database import open_library
from streamproc.library.footage import Footage
from streamproc.media.discovery import absolute
from streamproc.types import Appearance


class Exporting(Base):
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

    def _footage_of(self, source: Appearance | StrPath) -> Footage:
        if isinstance(source, Appearance) and source.camera is not None:
            raise MediaError("it is a camera, of which no video is kept")
        with open_library(self.folder) as db:
            return footage.at(db, source.source if isinstance(source, Appearance) else absolute(source))
