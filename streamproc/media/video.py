"""Decoding a stretch of a video file into upright, timed frames."""

import heapq
from collections.abc import Generator, Iterator
from itertools import chain
from pathlib import Path

import av
from av.container import InputContainer

from streamproc import settings
from streamproc.media.container import has_loose_timestamps, open_video, origin
from streamproc.media.decoded import Display
from streamproc.media.frame import Frame
from streamproc.media.packets import SAME_TIME_S, Landing, Packets, find_landing
from streamproc.media.stretches import Stretch, is_jump
from streamproc.timecode import timecode


class VideoReader:
    """Iterates over the frames from `stretch.start` to `stretch.end`, which may be any times.

    Damage does not raise: what can be decoded is given, and `problem` says what could not.
    A file that is not `seekable` is decoded from its beginning.
    With `quick`, it gives enough frames to follow faces, and spares the decoder the rest.
    """

    def __init__(self, path: Path, stretch: Stretch, seekable: bool = True, quick: bool = False) -> None:
        self._path, self._stretch, self._seekable, self._quick = path, stretch, seekable, quick
        self._undecodable = False
        self.end = 0.0
        """When the last frame so far leaves the screen."""
        self.problem: str | None = None

    def __iter__(self) -> Iterator[Frame]:
        landing = self._landing(self._stretch.start or 0)
        # In some streams, as with intra refresh, pictures begin only a while after a key frame.
        if not (yield from self._frames(landing, give_up_if_late=landing is not None)) and landing:
            yield from self._frames(self._landing(landing.key_time - 2 * SAME_TIME_S), give_up_if_late=False)

    def _landing(self, time: float) -> Landing | None:
        if time <= 0 or not self._seekable:
            return None
        with open_video(self._path) as (container, stream):
            return find_landing(container, stream, time)

    def _frames(self, landing: Landing | None, give_up_if_late: bool) -> Generator[Frame, None, bool]:
        """Returns False if it gave up, having given nothing."""
        start, end = self._stretch.start or 0.0, self._stretch.end
        spacing = settings.FRAME_SPACING_S if self._quick else SAME_TIME_S
        self.end, self._undecodable = 0.0, False
        with open_video(self._path) as (container, stream):
            packets = Packets(container, stream, landing)
            display, given, last = None, float("-inf"), False
            for time, decoded in self._timed(container, stream, packets):
                if give_up_if_late and time > start + SAME_TIME_S:
                    return False
                give_up_if_late = False
                last = end is not None and time >= end - SAME_TIME_S
                if time >= start - SAME_TIME_S and (last or time - given >= spacing) and not decoded.is_corrupt:
                    display, given = display or Display.of(stream, decoded), time
                    yield display.frame(decoded, max(0.0, time))
                if last:
                    break
            self.problem = self._problem(container, packets, reached_end=last, gave_any=display is not None)
        return not give_up_if_late

    def _timed(
        self, container: InputContainer, stream: av.VideoStream, packets: Packets
    ) -> Iterator[tuple[float, av.VideoFrame]]:
        rate = float(stream.guessed_rate or stream.average_rate or settings.ASSUMED_FRAME_RATE)
        loose, offset, unit = has_loose_timestamps(container), origin(container), stream.time_base or 1
        previous = None
        for pts, decoded in self._decoded(container, stream, packets, rate):
            time = self.end if pts is None else float(pts * unit) - offset
            if loose and previous is not None and is_jump(previous, time):
                offset, time = offset + time - self.end, self.end
            # Where a raw stream states no duration, FFmpeg gives one tick of its clock.
            duration = float(decoded.duration * unit)
            previous, self.end = time, max(self.end, time + (duration if duration > SAME_TIME_S else 1 / rate))
            yield time, decoded

    def _decoded(
        self, container: InputContainer, stream: av.VideoStream, packets: Packets, rate: float
    ) -> Iterator[tuple[int | None, av.VideoFrame]]:
        decoder = stream.codec_context
        # AVI stamps packets in the order of decoding, so each picture takes the earliest stamp not yet used.
        restamp = container.format.name == "avi" and decoder.has_b_frames
        stamps: list[int] = []
        # Frame threads cost a third more CPU than stretches run side by side.
        decoder.thread_count = 1
        if self._quick and container.start_time is not None and not restamp and rate >= settings.SKIP_FRAMES_FROM_RATE:
            decoder.skip_frame = "NONREF"
        bits = (stream.bit_rate or container.bit_rate or 0) / rate
        if self._quick and can_skip_deblocking(stream.width * stream.height, bits):
            decoder.options = {"skip_loop_filter": "all"}
        # A broadcast recording may begin within a group of pictures, which is no damage.
        has_begun = not has_loose_timestamps(container)
        for packet in chain(packets, [None]):
            try:
                pictures = decoder.decode(packet)
            except av.FFmpegError:
                self._undecodable |= has_begun
                continue
            if restamp and packet is not None and packet.pts is not None:
                (heapq.heappushpop if len(stamps) > decoder.reorder_depth else heapq.heappush)(stamps, packet.pts)
            for decoded in pictures:
                has_begun = True
                yield heapq.heappop(stamps) if stamps else decoded.pts, decoded

    def _problem(self, container: InputContainer, packets: Packets, reached_end: bool, gave_any: bool) -> str | None:
        stated = (container.duration or 0) / av.time_base
        # Some formats count their duration from timestamp 0, others from the first frame.
        missing = stated - max(0.0, origin(container)) - packets.read_to
        if not reached_end and not has_loose_timestamps(container) and missing > settings.TRUNCATED_BY_S:
            return f"it is cut off at {timecode(packets.read_to)} of {timecode(stated)}"
        span = f"between {timecode(self._stretch.start or 0)} and {timecode(self._stretch.end or packets.read_to)}"
        if not gave_any:
            return f"no picture can be decoded {span}, so it is damaged or encrypted"
        return f"it is damaged or cut off {span}" if packets.damaged or self._undecodable else None


def can_skip_deblocking(pixels: int, bits: float) -> bool:
    """Deblocking is a fifth of decoding. It matters only where faces have few pixels or few bits a frame."""
    return pixels >= settings.UNFILTERED_FROM_PIXELS and bits >= settings.UNFILTERED_FROM_BITS_PER_PIXEL * pixels
