"""From a video's packets to its pictures, with as little work as the purpose allows."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import av
from av.container import InputContainer

from streamproc import settings
from streamproc.media.container import check_size, frame_rate, has_loose_timestamps, pixel_aspect


class Stamped(NamedTuple):
    pts: int | None
    picture: av.VideoFrame
    pixel_aspect: float


class Decoder:
    """With `quick`, it skips the frames that no other depends on, and needless filtering. Damage does not raise."""

    def __init__(
        self, container: InputContainer, stream: av.VideoStream, quick: bool, codec: av.VideoCodecContext
    ) -> None:
        self._codec = codec
        self.rate = float(frame_rate(stream))
        self.damaged = False
        # A broadcast recording may begin within a group of pictures, which is no damage.
        self._has_begun = not has_loose_timestamps(container)
        # AVI stamps packets in the order of decoding, so each picture takes the earliest stamp not yet used.
        self._restamps = container.format.name == "avi" and self._codec.has_b_frames
        # Tapes and broadcasts switch between 4:3 and 16:9. Other containers state a shape that overrules the codec's.
        is_tape = self._codec.name == "dvvideo" and container.format.name in ("dv", "avi")
        self._shaper = self._codec if is_tape or has_loose_timestamps(container) else stream
        self.may_skip = quick and container.start_time is not None and not self._restamps
        """Without timestamps of their own, pictures are timed by counting them."""
        # Frame threads cost a third more CPU than stretches run side by side.
        self._codec.thread_count = 1
        self._skips = self.may_skip and self.rate >= settings.SKIP_FRAMES_FROM_RATE
        self._longest_skipped = settings.LONGEST_SKIPPED_FRAME_S / float(stream.time_base or 1)
        bits = (stream.bit_rate or container.bit_rate or 0) / self.rate
        if quick and can_skip_deblocking(stream.width * stream.height, bits):
            self._codec.options["skip_loop_filter"] = "all"

    def pictures(self, packets: "Iterable[av.Packet[Any]]") -> Iterator[Stamped]:
        """The packets begin at a key frame."""
        self._codec.flush_buffers()
        stamps: list[int] = []
        latest = float("-inf")
        for packet in chain(packets, [None]):
            if self._skips and packet is not None and packet.pts is not None:
                # At a variable rate a frame may stay for seconds, though not past a later one that it builds on.
                is_brief = max(latest - packet.pts, packet.duration or 0) <= self._longest_skipped
                latest = max(latest, packet.pts) if not packet.is_keyframe else packet.pts
                self._codec.skip_frame = "NONREF" if is_brief else "DEFAULT"
            try:
                pictures = self._codec.decode(packet)
            except av.FFmpegError:
                self.damaged |= self._has_begun
                continue
            finally:
                # The packet may have told the decoder of a new size.
                check_size(self._codec.width, self._codec.height)
            aspect = pixel_aspect(self._shaper.sample_aspect_ratio or self._codec.sample_aspect_ratio)
            if self._restamps and packet is not None and packet.pts is not None:
                (heapq.heappushpop if len(stamps) > self._codec.reorder_depth else heapq.heappush)(stamps, packet.pts)
            for picture in pictures:
                self._has_begun = True
                yield Stamped(heapq.heappop(stamps) if stamps else picture.pts, picture, aspect)


def can_skip_deblocking(pixels: int, bits: float) -> bool:
    """Deblocking is a fifth of decoding. It matters only where faces have few pixels or few bits a frame."""
    return pixels >= settings.UNFILTERED_FROM_PIXELS and bits >= settings.UNFILTERED_FROM_BITS_PER_PIXEL * pixels
