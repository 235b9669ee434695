"""Decoding a stretch of a video file into upright, timed frames."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

from streamproc import settings
from streamproc.media.container import has_loose_timestamps, open_video, origin
from streamproc.media.decoded import Display
from streamproc.media.frame import Frame
from streamproc.media.stretches import Stretch, is_jump, packet_time, seek
from streamproc.timecode import timecode

SAME_TIME_S = 1e-4
"""Two computations of one frame's time differ by less than this."""


class VideoReader:
    """Iterates over the frames from `stretch.start` to `stretch.end`, which may be any times.

    Damage does not raise: what can be decoded is given, and `problem` says what could not.
    A file that is not `seekable` is decoded from its beginning.
    With `quick`, it gives enough frames to follow faces, and spares the decoder the rest.
    """

    def __init__(self, path: Path, stretch: Stretch, seekable: bool = True, quick: bool = False) -> None:
        self._path, self._stretch, self._seekable, self._quick = path, stretch, seekable, quick
        self._damaged = False
        self._read_to = 0.0
        self.end = 0.0
        """When the last frame so far leaves the screen."""
        self.problem: str | None = None

    def __iter__(self) -> Iterator[Frame]:
        start, end = self._stretch
        spacing = settings.FRAME_SPACING_S if self._quick else SAME_TIME_S
        landing = self._landing()
        with open_video(self._path) as (container, stream):
            display, given, last = None, float("-inf"), False
            for time, decoded in self._timed(container, stream, landing):
                last = end is not None and time >= end - SAME_TIME_S
                wanted = time >= (start or 0) - SAME_TIME_S and (last or time - given >= spacing)
                if wanted and not decoded.is_corrupt:
                    display, given = display or Display.of(stream, decoded), time
                    yield display.frame(decoded, max(0.0, time))
                if last:
                    break
            self.problem = self._problem(container, reached_end=last)

    def _landing(self) -> tuple[float, float] | None:
        """Where to seek to, and the time of the last key frame at or before the start."""
        start = self._stretch.start
        if not start or not self._seekable:
            return None
        with open_video(self._path) as (container, stream):
            # Formats without an index land late, or between key frames.
            for lead in settings.SEEK_LEADS_S:
                target, found = max(0.0, start - lead), None
                try:
                    seek(container, stream, target)
                    for packet in container.demux(stream):
                        time = packet_time(packet, container)
                        if time is not None and time > start + SAME_TIME_S:
                            break
                        if packet.is_keyframe:
                            found = time
                except av.FFmpegError:
                    return None
                if found is not None:
                    return target, found
        return None

    def _timed(
        self, container: InputContainer, stream: av.VideoStream, landing: tuple[float, float] | None
    ) -> Iterator[tuple[float, av.VideoFrame]]:
        rate = float(stream.guessed_rate or stream.average_rate or settings.ASSUMED_FRAME_RATE)
        loose, offset = has_loose_timestamps(container), origin(container)
        decoder = stream.codec_context
        # Frame threads cost a third more CPU than stretches run side by side.
        decoder.thread_count = 1
        if self._quick and container.start_time is not None and rate >= settings.SKIP_FRAMES_FROM_RATE:
            decoder.skip_frame = "NONREF"
        if self._quick and _can_skip_deblocking(container, stream, rate):
            decoder.options = {"skip_loop_filter": "all"}
        previous = None
        for packet in self._packets(container, stream, landing):
            try:
                pictures = decoder.decode(packet)
            except av.FFmpegError:
                # Errors before the first picture are the tail of a group that began earlier.
                self._damaged |= previous is not None
                continue
            for decoded in pictures:
                time = self.end if decoded.pts is None else float(decoded.pts * (stream.time_base or 1)) - offset
                if loose and previous is not None and is_jump(previous, time):
                    offset, time = offset + time - self.end, self.end
                shown = float(decoded.duration * (stream.time_base or 1)) or 1 / rate
                previous, self.end = time, max(self.end, time + shown)
                yield time, decoded

    def _packets(
        self, container: InputContainer, stream: av.VideoStream, landing: tuple[float, float] | None
    ) -> Iterator["av.Packet[Any] | None"]:
        """The video's packets from the landing on, then None, which drains the decoder."""
        first = None
        if landing:
            seek(container, stream, landing[0])
            first = landing[1]
        try:
            # The other streams show whether the file ends early, or just its picture does.
            for packet in container.demux():
                if (time := packet_time(packet, container)) is not None:
                    self._read_to = max(self._read_to, time + float((packet.duration or 0) * packet.time_base))
                if packet.stream_index != stream.index or not packet.size:
                    continue
                if first is not None and packet.is_keyframe and time is not None and time >= first - SAME_TIME_S:
                    first = None
                if first is None:
                    self._damaged |= packet.is_corrupt and not has_loose_timestamps(container)
                    yield packet
        except av.FFmpegError as error:
            if isinstance(error, OSError):
                raise
            self._damaged = True
        yield None

    def _problem(self, container: InputContainer, reached_end: bool) -> str | None:
        stated = (container.duration or 0) / av.time_base
        # Some formats count their duration from timestamp 0, others from the first frame.
        missing = stated - max(0.0, origin(container)) - self._read_to
        if not reached_end and not has_loose_timestamps(container) and missing > settings.TRUNCATED_BY_S:
            return f"it is cut off at {timecode(self.end)} of {timecode(stated)}"
        if self._damaged:
            return f"it is damaged between {timecode(self._stretch.start or 0)} and {timecode(self.end)}"
        return None


def _can_skip_deblocking(container: InputContainer, stream: av.VideoStream, rate: float) -> bool:
    """Deblocking is a fifth of decoding. It matters only where faces have few pixels or few bits."""
    pixels = stream.width * stream.height
    bits = (stream.bit_rate or container.bit_rate or 0) / rate
    return pixels >= settings.UNFILTERED_FROM_PIXELS and bits >= settings.UNFILTERED_FROM_BITS_PER_PIXEL * pixels
