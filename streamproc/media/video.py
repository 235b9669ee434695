"""Decoding a stretch of a video file into upright, timed frames."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from pathlib import Path

import av
from av.container import InputContainer

from streamproc import settings
from streamproc.media.container import (
    has_loose_timestamps,
    open_cheaply,
    open_headers,
    open_video,
    origin,
    stated_duration,
)
from streamproc.media.decoded import Display
from streamproc.media.decoder import Decoder, Stamped
from streamproc.media.frame import Frame
from streamproc.media.leaps import leaping
from streamproc.media.packets import SAME_TIME_S, Landing, Packets, find_landing
from streamproc.media.stretches import Stretch, is_jump
from streamproc.timecode import timecode


class VideoReader:
    """Iterates over the frames from `stretch.start` to `stretch.end`, which may be any times.

    Damage does not raise: what can be decoded is given, and `problem` says what could not.
    A file that is not `seekable` is decoded from its beginning.
    With `quick`, it gives enough frames to follow faces, and spares the decoder the rest. Then it may also leave
    out a moment between two frames that are both `is_empty`. `hardware` names a device that decodes.
    """

    def __init__(
        self,
        path: Path,
        stretch: Stretch,
        seekable: bool = True,
        quick: bool = False,
        is_empty: Callable[[Frame], bool] | None = None,
        hardware: str | None = None,
    ) -> None:
        self._path, self._stretch, self._seekable, self._quick = path, stretch, seekable, quick
        self._is_empty, self._hardware = is_empty, hardware
        self._decoders: list[Decoder] = []
        self._display: Display | None = None
        self._pixel_aspect = 1.0
        """Of the latest picture."""
        self._offset = 0.0
        """From a timestamp, in seconds, to the time."""
        self.end = 0.0
        """When the last frame so far leaves the screen."""
        self.problem: str | None = None

    def __iter__(self) -> Iterator[Frame]:
        # In some streams, as with intra refresh, pictures begin only a while after a key frame.
        if late := (yield from self._frames(self._stretch.start or 0, give_up_if_late=True)):
            yield from self._frames(late.key_time - 2 * SAME_TIME_S, give_up_if_late=False)

    def _frames(self, seek_to: float, give_up_if_late: bool) -> Generator[Frame, None, Landing | None]:
        """Returns where it landed if it gave up, having given nothing."""
        start, end = self._stretch.start or 0.0, self._stretch.end
        spacing = settings.FRAME_SPACING_S if self._quick else SAME_TIME_S
        self.end, self._display = 0.0, None
        with ExitStack() as files:
            container, stream = files.enter_context(open_cheaply(self._path, self._hardware))
            seeks = seek_to > 0 and self._seekable
            landing = find_landing(container, stream, seek_to) if seeks else None
            if seeks and not landing:
                container, stream = files.enter_context(open_cheaply(self._path, self._hardware))
            packets, given, last = Packets(container, stream, landing), float("-inf"), False
            for time, decoded in self._timed(container, stream, self._pictures(files, container, stream, packets)):
                if give_up_if_late and landing and time > start + SAME_TIME_S:
                    return landing
                give_up_if_late = False
                last = end is not None and time >= end - SAME_TIME_S
                if time >= start - SAME_TIME_S and (last or time - given >= spacing) and not decoded.is_corrupt:
                    self._display, given = self._display or Display.of(stream, decoded), time
                    yield self._display._replace(pixel_aspect=self._pixel_aspect).frame(decoded, max(0.0, time))
                if last:
                    break
            self.problem = self._problem(container, packets, reached_end=last, gave_any=self._display is not None)
        return landing if give_up_if_late else None

    def _pictures(
        self, files: ExitStack, container: InputContainer, stream: av.VideoStream, packets: Packets
    ) -> Iterator[Stamped]:
        decoder, unit = Decoder(container, stream, self._quick, stream.codec_context), float(stream.time_base or 1)
        self._decoders = [decoder]
        if not (decoder.may_skip and (is_empty := self._is_empty)):
            return decoder.pictures(packets)
        end = float("inf") if self._stretch.end is None else self._stretch.end + SAME_TIME_S

        def reach(pts: int) -> int:
            return int(min(pts + settings.LONGEST_SKIP_S / unit, (end + self._offset) / unit))

        def shows_nobody(stamped: Stamped) -> bool:
            time = (stamped.pts or 0) * unit - self._offset
            display = self._display and self._display._replace(pixel_aspect=stamped.pixel_aspect)
            return display is not None and is_empty(display.frame(stamped.picture, time))

        def second_decoder() -> Decoder:
            # Opening in full decodes a key frame. Only formats without headers need that again.
            opened = open_video if has_loose_timestamps(container) else open_headers
            _, same_stream = files.enter_context(opened(self._path, self._hardware))
            same_stream.codec_context.reorder_depth = stream.codec_context.reorder_depth
            self._decoders.append(Decoder(container, stream, self._quick, same_stream.codec_context))
            return self._decoders[-1]

        return leaping(packets, decoder, second_decoder, reach, shows_nobody)

    def _timed(
        self, container: InputContainer, stream: av.VideoStream, pictures: Iterator[Stamped]
    ) -> Iterator[tuple[float, av.VideoFrame]]:
        loose, unit, rate = has_loose_timestamps(container), stream.time_base or 1, self._decoders[0].rate
        previous, self._offset = None, origin(container)
        for pts, decoded, aspect in pictures:
            self._pixel_aspect = aspect
            time = self.end if pts is None else float(pts * unit) - self._offset
            if loose and previous is not None and is_jump(previous, time):
                self._offset, time = self._offset + time - self.end, self.end
            # Where a raw stream states no duration, FFmpeg gives one tick of its clock.
            duration = float(decoded.duration * unit)
            previous, self.end = time, max(self.end, time + (duration if duration > SAME_TIME_S else 1 / rate))
            yield time, decoded

    def _problem(self, container: InputContainer, packets: Packets, reached_end: bool, gave_any: bool) -> str | None:
        stated = stated_duration(container)
        # Some formats count their duration from timestamp 0, others from the first frame.
        missing = stated - max(0.0, origin(container)) - packets.read_to
        if not reached_end and not has_loose_timestamps(container) and missing > settings.TRUNCATED_BY_S:
            return f"it is cut off at {timecode(packets.read_to)} of {timecode(stated)}"
        span = f"between {timecode(self._stretch.start or 0)} and {timecode(self._stretch.end or packets.read_to)}"
        if not gave_any:
            return f"no picture can be decoded {span}, so it is damaged or encrypted"
        damaged = packets.damaged or any(decoder.damaged for decoder in self._decoders)
        return f"it is damaged or cut off {span}" if damaged else None
