"""Decoding a camera's packets. After damage or a gap it waits for a key frame, so that no frame is smeared."""

from typing import Any, cast

import av

from streamproc import settings
from streamproc.media.acceleration import accelerator
from streamproc.media.container import DECODER_OPTIONS
from streamproc.media.decoded import Display
from streamproc.media.decoder import can_skip_deblocking
from streamproc.media.frame import Frame
from streamproc.media.h264 import FrameNumbers
from streamproc.media.stream import Stream
from streamproc.settings import live


class LiveDecoder:
    """It gives enough frames to follow faces, and spares the decoder the rest, as for files."""

    def __init__(self, stream: Stream, hardware: str | None = None) -> None:
        self.stream, self._decoder, self._hardware = stream, stream.decoder, hardware
        extradata = self._decoder.extradata or b""
        has_start_codes = self._decoder.name == "h264" and not extradata.startswith(b"\1")
        self._numbers = FrameNumbers(extradata) if has_start_codes else None
        self._bit_rate = float(stream.bit_rate)
        self._sample: tuple[float, int] | None = None
        """Since when bytes have been counted, and how many, where the stream states no bit rate."""
        self._options: dict[str, str] | None = None
        self._display: tuple[tuple[int, int], Display] | None = None
        self._given = float("-inf")
        self._errors, self._had_sound_group = 0, False
        self.waiting: str | None = "joining"
        """Why a key frame is awaited: `joining`, `damaged` or `dropped`."""

    def drop(self) -> None:
        """Packets were left out."""
        self.waiting = self.waiting or "dropped"

    def decode(self, packet: "av.Packet[Any] | None") -> list[Frame]:
        """None at the stream's end."""
        if packet is not None and not self._admit(packet):
            return []
        try:
            pictures = [] if self.waiting else self._decoder.decode(packet)
        except av.FFmpegError:
            self._errors += 1
            self.waiting = "damaged"
            return []
        frames = []
        for picture in pictures:
            if picture.is_corrupt or picture.width * picture.height > settings.MAX_VIDEO_PIXELS:
                self.waiting = "damaged"
                break
            if picture.pts is not None and self._is_due(picture.pts / 1000):
                self._given = picture.pts / 1000
                frames.append(self._display_of(picture).frame(picture, self._given))
        return frames

    def _admit(self, packet: "av.Packet[Any]") -> bool:
        at = (packet.pts or 0) / 1000
        self._measure(at, packet.size)
        follows = self._numbers is None or self._numbers.follows(memoryview(packet))
        if packet.is_corrupt or not (follows or packet.is_keyframe):
            self.waiting = self.waiting or "damaged"
        elif packet.is_keyframe:
            if self._decoder.codec.intra_only and not self._is_due(at):
                return False
            self._begin_group()
        return not self.waiting

    def _is_due(self, at: float) -> bool:
        return not self._given - live.CLOCK_JUMP_S < at < self._given + settings.FRAME_SPACING_S

    def _measure(self, at: float, size: int) -> None:
        if not self._bit_rate:
            since, total = self._sample or (at, 0)
            self._sample = since, total + size
            if at - since >= live.BIT_RATE_SAMPLE_S:
                self._bit_rate = 8 * total / (at - since)

    def _begin_group(self) -> None:
        self._had_sound_group |= not self.waiting and self._is_strict
        options = self._wanted_options()
        # FFmpeg reads its options once, and a flushed H.265 decoder still gives out its damaged picture.
        if self.waiting == "damaged" or options != self._options:
            if self._decoder.is_open or self._hardware:
                extradata = self._decoder.extradata
                fresh = av.CodecContext.create(self._decoder.name, "r", accelerator(self._hardware))
                self._decoder = cast(av.VideoCodecContext, fresh)
                self._decoder.extradata = extradata
            self._decoder.thread_count, self._decoder.options, self._options = 1, dict(options), options
        elif self.waiting:
            self._decoder.flush_buffers()
        self.waiting = None

    @property
    def _is_strict(self) -> bool:
        """Unless it is, H.265 reports no damage. But some cameras have harmless quirks that fail in every group."""
        return self._had_sound_group or self._errors < live.STRICT_FAILURES

    def _wanted_options(self) -> dict[str, str]:
        options = dict(DECODER_OPTIONS)
        if self._is_strict:
            options["err_detect"] = "explode"
        if self.stream.rate >= settings.SKIP_FRAMES_FROM_RATE:
            options["skip_frame"] = "noref"
        width, height = self._display[0] if self._display else (self._decoder.width, self._decoder.height)
        if can_skip_deblocking(width * height, self._bit_rate / self.stream.rate):
            options["skip_loop_filter"] = "all"
        return options

    def _display_of(self, picture: av.VideoFrame) -> Display:
        size = picture.width, picture.height
        if not self._display or self._display[0] != size:
            self._display = size, Display.of(self._decoder, picture)
        return self._display[1]
