"""A video's sound from a given time on, on the timeline of its pictures."""

from collections.abc import Generator, Iterator
from itertools import groupby
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from streamproc.media.container import frame_rate, open_video, origin
from streamproc.media.packets import Packets, find_landing, packet_time, seek
from streamproc.media.stretches import is_jump
from streamproc.settings.export import SAMPLE_RATE, SOUND_LEAD_S, SOUND_SLACK_S

Samples = NDArray[np.int16]
"""(count, 2): left and right, at `SAMPLE_RATE`."""


class Sound:
    """Silent wherever the file has no sound that can be decoded, and without a file."""

    def __init__(self, path: Path | None, start: float = 0.0, seekable: bool = True) -> None:
        self._blocks = _placed(path, start, seekable) if path else iter(())
        self._position, self._block = 0, np.zeros((0, 2), np.int16)
        self._read = 0

    def read(self, count: int) -> Samples:
        samples = np.zeros((count, 2), np.int16)
        first, self._read = self._read, self._read + count
        while True:
            end = self._position + len(self._block)
            if (low := max(first, self._position)) < (high := min(self._read, end)):
                samples[low - first : high - first] = self._block[low - self._position : high - self._position]
            if end >= self._read or (following := next(self._blocks, None)) is None:
                return samples
            self._position, self._block = following


def _placed(path: Path, start: float, seekable: bool) -> Iterator[tuple[int, Samples]]:
    """Blocks of sound, each with the number of its first sample, counted from `start`."""
    run_up = (timed for timed in _decoded(path, start, seekable) if timed[0] is None or timed[0] > start - SOUND_LEAD_S)
    position, expected = 0, None
    # A recording may change its format midway, and a resampler takes only one.
    for _, run in groupby(run_up, lambda timed: (timed[1].format.name, timed[1].layout.name, timed[1].sample_rate)):
        resampler = av.AudioResampler("s16", "stereo", SAMPLE_RATE)
        for time, frame in run:
            if time is not None and (expected is None or abs(time - expected) > SOUND_SLACK_S):
                position, expected = round((time - start) * SAMPLE_RATE), time
            if expected is None:
                continue
            expected += frame.samples / frame.sample_rate
            frame.pts = None
            for block in resampler.resample(frame):
                yield position, cast(Samples, block.to_ndarray()).reshape(-1, 2)
                position += block.samples
        # The resampler keeps a few samples back.
        position = round(((expected or start) - start) * SAMPLE_RATE)


def _decoded(path: Path, start: float, seekable: bool) -> Generator[tuple[float | None, av.AudioFrame], None, None]:
    shifts, landing = [0.0], None
    with open_video(path) as (container, video):
        if not container.streams.audio:
            return
        if not seekable:
            shifts = _shifts(container, video)
        elif start > SOUND_LEAD_S:
            landing = find_landing(container, video, start - SOUND_LEAD_S)
    with open_video(path) as (container, video):
        # Phones add a second, spatial track, which FFmpeg may not decode.
        stream = next((stream for stream in container.streams.audio if stream.codec_context), None)
        if stream is None:
            return
        if landing:
            seek(container, video, landing.target)
        previous = None
        for packet in Packets(container, cast(av.VideoStream, stream)):
            try:
                frames = stream.codec_context.decode(packet)
            except av.FFmpegError:
                continue
            for frame in frames:
                if frame.pts is None:
                    yield None, frame
                    continue
                time = float(frame.pts * packet.time_base) - origin(container)
                if len(shifts) > 1 and previous is not None and is_jump(previous, time):
                    del shifts[0]
                previous = time
                yield time + shifts[0], frame


def _shifts(container: InputContainer, video: av.VideoStream) -> list[float]:
    """For each recording that was joined into the file, what `VideoReader` adds to its timestamps."""
    frame_s = 1 / float(frame_rate(video))
    shifts, previous, end = [0.0], None, 0.0
    for packet in Packets(container, video):
        if (time := packet_time(packet, container)) is None:
            continue
        if previous is not None and is_jump(previous, time):
            shifts.append(end - time)
        previous, end = time, max(end, time + shifts[-1] + frame_s)
    return shifts
