"""A part of a video, or a photo, as pictures at a canvas's size and steady rate."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, groupby, repeat
from pathlib import Path
from typing import NamedTuple

import av
from av.container import InputContainer

from streamproc.errors import MediaError
from streamproc.media.canvas import Canvas, Fitter, filters, form_of
from streamproc.media.decoded import Display
from streamproc.media.decoder import Stamped
from streamproc.media.discovery import is_photo
from streamproc.media.frame import UPRIGHT, Frame
from streamproc.media.packets import SAME_TIME_S
from streamproc.media.stretches import Stretch
from streamproc.media.tone_mapping import tone_map
from streamproc.media.video import VideoReader

Timed = tuple[float, av.VideoFrame]


class Cut(NamedTuple):
    """A part of a video, or a photo shown for a while."""

    path: Path
    start: float
    frames: int
    """Its length, at the canvas's rate. It is shorter if the video ends before."""
    seekable: bool = True
    recorded: datetime | None = None

    def decoded_seconds(self, canvas: Canvas) -> float:
        return float(self.frames / canvas.rate) + (0 if self.seekable else self.start)


class Pictures:
    """Iterates over a cut's pictures. Afterwards, `problem` says what could not be decoded."""

    def __init__(self, cut: Cut, canvas: Canvas) -> None:
        self._cut, self._canvas, self._fitter = cut, canvas, Fitter(canvas)
        self.problem: str | None = None

    def __iter__(self) -> Iterator[av.VideoFrame]:
        return self._of_photo() if is_photo(self._cut.path) else self._of_video()

    def _of_photo(self) -> Iterator[av.VideoFrame]:
        from streamproc.media.photo import read_photo

        photo, self.problem = read_photo(self._cut.path)
        return repeat(self._fit_frame(photo), self._cut.frames)

    def _of_video(self) -> Iterator[av.VideoFrame]:
        path, start, frames, seekable, _ = self._cut
        rate, given = float(self._canvas.rate), 0
        reader = _Reader(path, Stretch(start, start + frames / rate), seekable)
        pictures = _deinterlaced(reader.pictures())
        shown = next(pictures, None)
        if shown is None:
            raise MediaError(reader.problem or "no picture can be decoded there")
        for following in chain(pictures, [None]):
            # A picture stays until the tick that is nearest to its successor's time.
            until = min(frames, max(following is None, round(((following or [reader.end])[0] - start) * rate)))
            if until > given:
                yield from repeat(self._fit(shown[1], reader.display), until - given)
                given = until
            shown = following or shown
        self.problem = reader.problem if reader.gave_any else None

    def _fit(self, picture: av.VideoFrame, display: Display) -> av.VideoFrame:
        if tone_map(picture.color_trc, picture.color_primaries):
            return self._fit_frame(display.frame(picture, 0.0))
        return self._fitter.fit(picture, display)

    def _fit_frame(self, frame: Frame) -> av.VideoFrame:
        picture = av.VideoFrame.from_ndarray(frame.image(max(self._canvas[:2])), format="bgr24")
        return self._fitter.fit(picture, Display(UPRIGHT, 1.0))


class _Reader(VideoReader):
    """Gives the decoder's own pictures, for FFmpeg's filters, from the one that is on screen at the start."""

    display: Display
    gave_any = False
    _before: Timed | None = None
    _latest: av.VideoFrame

    def pictures(self) -> Iterator[Timed]:
        for frame in self:
            if self._before and not self.gave_any:
                yield self._before
            self.gave_any = True
            yield frame.time, self._latest
        if self._before and not self.gave_any and self.end > (self._stretch.start or 0):
            yield self._before

    def _timed(self, container: InputContainer, stream: av.VideoStream, pictures: Iterator[Stamped]) -> Iterator[Timed]:
        for number, (time, picture) in enumerate(super()._timed(container, stream, pictures)):
            display = self.display if number else Display.of(stream, picture)
            self.display = display._replace(pixel_aspect=self._pixel_aspect)
            if time < (self._stretch.start or 0) - SAME_TIME_S:
                self._before = time, picture
            self._latest = picture
            yield time, picture


def _deinterlaced(pictures: Iterator[Timed]) -> Iterator[Timed]:
    for (interlaced, _), run in groupby(pictures, lambda timed: (timed[1].interlaced_frame, form_of(timed[1]))):
        if interlaced:
            yield from _woven(run)
        else:
            yield from run


def _woven(run: Iterator[Timed]) -> Iterator[Timed]:
    """The filter looks at each picture's successor, so it gives them one step late."""
    time, first = next(run)
    graph, times = filters(first, "bwdif=mode=send_frame"), [time]
    graph.vpush(first)
    for timed in chain(run, [None]):
        graph.vpush(timed and timed[1])
        times += timed[:1] if timed else []
        with suppress(av.error.BlockingIOError, av.error.EOFError):
            while picture := graph.vpull():
                yield times.pop(0), picture
