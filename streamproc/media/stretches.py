"""Dividing a video into stretches that can be decoded apart."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import av
from av.container import InputContainer

from streamproc import settings
from streamproc.media import heartbeat
from streamproc.media.buried_dates import buried_date
from streamproc.media.container import (
    frame_rate,
    has_loose_timestamps,
    has_whole_headers,
    open_cheaply,
    open_headers,
    open_video,
    origin,
    stated_duration,
)
from streamproc.media.dates import date_in_video
from streamproc.media.packets import Packets, packet_time, seek


class Stretch(NamedTuple):
    """From one of the codec's key frames to another, both included, in seconds.

    None is the file's start or end. Neighbours share a frame, on which their tracks are joined.
    """

    start: float | None = None
    end: float | None = None


class Layout(NamedTuple):
    """What is known of a source before it is decoded."""

    duration: float
    recorded: float | None
    """Unix time, if the file's metadata holds it."""
    stretches: tuple[Stretch, ...] = (Stretch(),)

    def length_of(self, stretch: Stretch) -> float:
        return (stretch.end or self.duration) - (stretch.start or 0)


def video_layout(path: Path) -> Layout:
    """The boundaries depend on the file alone, so results do not vary with the number of cores."""
    with open_headers(path) as (container, stream):
        recorded = date_in_video(container.metadata, buried_date(path, container, stream))
        # Most of a phone's clips need no more.
        if has_whole_headers(container) and 0 < stated_duration(container) <= settings.STRETCH_S:
            return Layout(stated_duration(container), recorded)
    with open_cheaply(path) as (container, stream):
        duration = stated_duration(container)
        # After a late start, some formats count their duration from timestamp 0.
        if has_loose_timestamps(container) or not duration or origin(container) > settings.TRUNCATED_BY_S:
            duration, key_times = _read_through(container, stream)
        else:
            key_times = list(_seek_through(container, stream, duration))
        edges: list[float] = []
        for time in key_times:
            if (edges[-1] if edges else 0) + settings.STRETCH_S * 0.75 <= time <= duration - settings.STRETCH_S / 4:
                edges.append(time)
        stretches = tuple(map(Stretch, [None, *edges], [*edges, None]))
        return Layout(duration, recorded, stretches)


def is_seekable(path: Path) -> bool:
    """Whether the file's own timestamps are the times that its frames are given."""
    status = path.stat()
    return _is_seekable(path, status.st_size, status.st_mtime_ns)


@lru_cache(32)
def _is_seekable(path: Path, _size: int, _modified_ns: int) -> bool:
    with open_video(path) as (container, stream):
        return not has_loose_timestamps(container) or bool(_read_through(container, stream)[1])


def _seek_through(container: InputContainer, stream: av.VideoStream, duration: float) -> Iterator[float]:
    """The times of key frames about a stretch apart, found without reading what lies between."""
    for target in count(settings.STRETCH_S, settings.STRETCH_S):
        if target >= min(duration, settings.MAX_SEEKABLE_S):
            return
        heartbeat.beat()
        try:
            seek(container, stream, target)
            packet = next(container.demux(stream), None)
        except av.FFmpegError:
            return  # The rest is one stretch, whose reader reports any damage.
        if packet is None or (time := packet_time(packet, container)) is None:
            return
        if packet.is_keyframe and not packet.is_corrupt:
            yield time


def _read_through(container: InputContainer, stream: av.VideoStream) -> tuple[float, list[float]]:
    """The duration and every key frame's time; no times if the timestamps cannot be trusted."""
    key_times, previous, latest, packets, steady = [], 0.0, 0.0, 0, True
    loose, rate = has_loose_timestamps(container), float(frame_rate(stream))
    for packet in Packets(container, stream):
        packets += 1
        if (time := packet_time(packet, container)) is not None:
            steady &= not (loose and is_jump(previous, time))
            previous, latest = time, max(latest, time)
            if packet.is_keyframe:
                key_times.append(time)
    if steady and key_times:
        return latest + 1 / rate, key_times
    return packets / rate, []


def is_jump(previous: float, time: float) -> bool:
    """Whether a loose timestamp has left the timeline, as where two recordings were concatenated."""
    return not -settings.MAX_STEP_BACK_S < time - previous < settings.MAX_STEP_FORWARD_S
