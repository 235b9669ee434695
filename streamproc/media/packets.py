"""A video's packets from a given point on, and what reading them shows of the file's health."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import av
from av.container import InputContainer

from streamproc import settings
from streamproc.media import heartbeat
from streamproc.media.container import has_loose_timestamps, origin

SAME_TIME_S = 1e-4
"""Two computations of one frame's time differ by less than this."""


class Landing(NamedTuple):
    target: float
    """Where to seek to."""
    key_time: float
    """The key frame, at or after the target, from which to decode."""


class Packets:
    """Iterates over the video's packets. Damage does not raise, but sets `damaged`."""

    def __init__(self, container: InputContainer, stream: av.VideoStream, landing: Landing | None = None) -> None:
        self._container, self._stream, self._landing = container, stream, landing
        self.damaged = False
        self.read_to = 0.0
        """How far any stream has come. This tells a file that ends early from one whose picture does."""

    def __iter__(self) -> Iterator["av.Packet[Any]"]:
        container, landing = self._container, self._landing
        if landing:
            seek(container, self._stream, landing.target)
        for packet in self._of_all_streams():
            heartbeat.beat()
            if (time := packet_time(packet, container)) is not None:
                self.read_to = max(self.read_to, time + float((packet.duration or 0) * packet.time_base))
            if packet.stream_index != self._stream.index or not packet.size:
                continue
            if landing and packet.is_keyframe and time is not None and time >= landing.key_time - SAME_TIME_S:
                landing = None
            if not landing:
                # Broadcast formats flag the packets at a seek, and where two recordings meet.
                self.damaged |= packet.is_corrupt and not has_loose_timestamps(container)
                yield packet

    def _of_all_streams(self) -> Iterator["av.Packet[Any]"]:
        while True:
            try:
                yield from self._container.demux()
            except av.error.BlockingIOError:
                # The demuxer passed over a run of rubbish, and asks to be called again.
                heartbeat.beat()
                self.damaged = True
                continue
            except av.FFmpegError as error:
                if isinstance(error, OSError):
                    raise
                self.damaged = True
            return


def find_landing(container: InputContainer, stream: av.VideoStream, time: float) -> Landing | None:
    """The way to the last key frame at or before `time`; None to decode from the beginning."""
    # Formats without an index land late, or between key frames.
    for lead in settings.SEEK_LEADS_S:
        target, found = max(0.0, time - lead), None
        try:
            seek(container, stream, target)
        except av.FFmpegError:
            return None
        for packet in Packets(container, stream):
            at = packet_time(packet, container)
            if at is not None and at > time + SAME_TIME_S:
                break
            if packet.is_keyframe:
                found = at
        if found is not None:
            return Landing(target, found)
    return None


def packet_time(packet: "av.Packet[Any]", container: InputContainer) -> float | None:
    if packet.pts is None or packet.time_base is None:
        return None
    return float(packet.pts * packet.time_base) - origin(container)


def seek(container: InputContainer, stream: av.VideoStream, time: float) -> None:
    """Go to the key frame at or before `time`, or near it where the format has no index."""
    container.seek(round((time + origin(container)) / (stream.time_base or 1)), stream=stream)
