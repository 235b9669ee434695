"""Writing MP4 files of H.264 and AAC, which every player takes."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import OutputContainer
from av.video.frame import PictureType
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from streamproc.errors import MediaError, StreamprocError
from streamproc.media.canvas import Canvas
from streamproc.media.discovery import is_photo
from streamproc.media.pictures import Cut, Pictures
from streamproc.media.sound import Samples, Sound
from streamproc.settings import export as settings

_REORDERED = 2
"""x264 decodes a frame at most this many ahead of its showing. It states less for a very short piece."""


class Written(NamedTuple):
    frames: int
    problem: str | None
    """What could not be decoded."""


def write_clip(cut: Cut, canvas: Canvas, quality: dict[str, str], path: Path) -> Written:
    with _movie(path) as movie:
        if cut.recorded:
            movie.metadata["creation_time"] = cut.recorded.isoformat()
        video, track = _video_encoder(movie, canvas, quality), _SoundTrack(movie)
        written = _encode(cut, canvas, movie, video, track.add)
        track.finish()
    return written


def write_piece(cut: Cut, canvas: Canvas, quality: dict[str, str], path: Path) -> Written:
    """A part for `join`. Its sound lies beside it as plain samples: AAC pads each end, which would add up."""
    with _movie(path) as movie, _samples_of(path).open("wb") as sound:
        video = _video_encoder(movie, canvas, quality | {"x264-params": "stitchable=1"})
        return _encode(cut, canvas, movie, video, lambda samples: sound.write(samples.tobytes()))


def join(pieces: Sequence[Path], canvas: Canvas, title: str, path: Path) -> None:
    """Put pieces of one canvas end to end, without encoding their pictures again."""
    with _movie(path) as movie:
        movie.metadata["title"] = title
        with av.open(str(pieces[0])) as first:
            video = movie.add_stream_from_template(first.streams.video[0])
        track, frames = _SoundTrack(movie), 0
        for piece in pieces:
            with av.open(str(piece)) as source, _samples_of(piece).open("rb") as sound:
                tick = round(1 / canvas.rate / (source.streams.video[0].time_base or 1))
                shift = frames * tick
                for packet in source.demux():
                    if packet.pts is None:
                        continue
                    packet.pts, packet.dts, packet.stream = packet.pts + shift, (frames - _REORDERED) * tick, video
                    movie.mux(packet)
                    track.add(np.fromfile(sound, np.int16, 2 * _samples_in(frames, canvas)).reshape(-1, 2))
                    frames += 1
        track.finish()


@contextmanager
def _movie(path: Path) -> Iterator[OutputContainer]:
    try:
        # With its index at the front, a file plays before all of it has arrived.
        with av.open(str(path), "w", "mp4", container_options={"movflags": "faststart"}) as movie:
            yield movie
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    except OSError as error:
        # The readers turn their own errors into `MediaError`s.
        raise StreamprocError(f"Cannot write the video: {error.strerror}. Make room on its disk.") from None
    except av.FFmpegError as error:
        raise MediaError(f"it cannot be converted ({error.strerror}); convert it to H.264") from None


def _video_encoder(movie: OutputContainer, canvas: Canvas, quality: dict[str, str]) -> av.VideoStream:
    stream = movie.add_stream("libx264", canvas.rate, options=quality)
    encoder = stream.codec_context
    encoder.width, encoder.height, encoder.pix_fmt = canvas.width, canvas.height, "yuv420p"
    encoder.colorspace, encoder.color_range = Colorspace.ITU709, ColorRange.MPEG
    encoder.color_primaries, encoder.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    encoder.gop_size = round(settings.KEY_FRAME_INTERVAL_S * canvas.rate)
    encoder.time_base = 1 / canvas.rate
    # PyAV's default, slices, makes larger files.
    encoder.thread_type = "FRAME"
    return stream


def _encode(
    cut: Cut, canvas: Canvas, movie: OutputContainer, video: av.VideoStream, add_sound: Callable[[Samples], object]
) -> Written:
    """Each picture goes with the samples that sound while it shows, so the two cannot drift apart."""
    pictures, frames = Pictures(cut, canvas), 0
    sound = Sound(None if is_photo(cut.path) else cut.path, cut.start, cut.seekable)
    for picture in pictures:
        # The encoder would take the source's picture type for an order.
        picture.pict_type = PictureType.NONE
        picture.pts, picture.duration, picture.time_base = frames, 1, 1 / canvas.rate
        movie.mux(video.encode(picture))
        samples = sound.read(_samples_in(frames, canvas))
        frames += 1
        if frames == 1:
            _fade_in(samples)
        if frames == cut.frames:
            _fade_in(samples[::-1])
        add_sound(samples)
    movie.mux(video.encode())
    return Written(frames, pictures.problem)


def _fade_in(samples: Samples) -> None:
    start = samples[: round(settings.SOUND_FADE_S * settings.SAMPLE_RATE)]
    start[:] = start * np.linspace(0, 1, len(start))[:, None]


def _samples_in(frame: int, canvas: Canvas) -> int:
    each = settings.SAMPLE_RATE / canvas.rate
    return round((frame + 1) * each) - round(frame * each)


def _samples_of(piece: Path) -> Path:
    return piece.with_suffix(".pcm")


class _SoundTrack:
    def __init__(self, movie: OutputContainer) -> None:
        self._movie, self._count = movie, 0
        self._stream = movie.add_stream("aac", settings.SAMPLE_RATE, layout="stereo", options={"aac_coder": "fast"})
        self._stream.bit_rate = settings.SOUND_BITS_PER_S

    def add(self, samples: Samples) -> None:
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="s16", layout="stereo")
        frame.sample_rate, frame.time_base = settings.SAMPLE_RATE, Fraction(1, settings.SAMPLE_RATE)
        frame.pts, self._count = self._count, self._count + len(samples)
        self._movie.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._movie.mux(self._stream.encode())
