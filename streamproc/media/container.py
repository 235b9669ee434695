"""Opening a video file, safely, and saying why when that fails."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from fractions import Fraction
from math import isqrt
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from streamproc import settings
from streamproc.errors import MediaError, unreadable
from streamproc.media.acceleration import accelerator
from streamproc.settings.archive import DECODER_PIXELS_MARGIN, MAX_PIXEL_ASPECT

# Playlists and scripts, which would have FFmpeg open other files or URLs, are not in the list.
_OPTIONS = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,dv,mxf,rm,dhav,"
    "h264,hevc,m4v,mpegvideo,mjpeg,jpeg_pipe,mpjpeg",
}
DECODER_OPTIONS = {"max_pixels": str(round(DECODER_PIXELS_MARGIN * settings.MAX_VIDEO_PIXELS))}
_FRAMES_NOT_COUNTED = 2**30
"""What stands in the header of an AVI file that was written as a stream."""
_LOOSE = sum(flag.value for flag in (av.format.Flags.ts_discont, av.format.Flags.no_timestamps))


@contextmanager
def open_video(
    path: Path, hardware: str | None = None, **options: str
) -> Iterator[tuple[InputContainer, av.VideoStream]]:
    """The file's container and its main video stream. FFmpeg's errors become `MediaError`s."""
    try:
        with av.open(
            str(path.absolute()),
            options=DECODER_OPTIONS,
            container_options=_OPTIONS | options,
            metadata_errors="replace",
            hwaccel=accelerator(hardware),
        ) as container:
            stream = main_stream(container)
            stream.codec_context.options.update(DECODER_OPTIONS)
            yield container, stream
        # A disk that is pulled out can look like the file's end, which would pass for all there is.
        path.stat()
    except OSError as error:
        raise MediaError(unreadable(error)) from None
    except av.FFmpegError as error:
        raise MediaError(
            f"it is not a video, or is damaged or cut off before its index ({error.strerror}); "
            "copy it again from the original"
        ) from None


def open_headers(
    path: Path, hardware: str | None = None
) -> AbstractContextManager[tuple[InputContainer, av.VideoStream]]:
    """Without decoding the first pictures, as FFmpeg otherwise does: so one that is too large costs nothing."""
    return open_video(path, hardware, codec_whitelist="none")


@contextmanager
def open_cheaply(path: Path, hardware: str | None = None) -> Iterator[tuple[InputContainer, av.VideoStream]]:
    """As `open_video`. Where the headers say enough, it spares decoding a key frame twice."""
    with open_headers(path, hardware) as (container, stream):
        if has_whole_headers(container):
            yield container, stream
            return
    with open_video(path, hardware) as opened:
        yield opened


def has_whole_headers(container: InputContainer) -> bool:
    """Whether they tell all that decoding the first pictures would, as those of MP4 do."""
    return container.format.name.startswith("mov")


def has_loose_timestamps(container: InputContainer) -> bool:
    """Whether the format lets timestamps be absent, restart or jump, as broadcast formats do."""
    return bool(container.format.flags & _LOOSE)


def origin(container: InputContainer) -> float:
    """The timestamp, in seconds, that players show as 0:00."""
    return (container.start_time or 0) / av.time_base


def stated_duration(container: InputContainer) -> float:
    """In seconds; 0 if the file does not say."""
    if any(stream.frames == _FRAMES_NOT_COUNTED for stream in container.streams.video):
        return 0.0
    return (container.duration or 0) / av.time_base


def frame_rate(stream: av.VideoStream) -> Fraction:
    return Fraction(stream.guessed_rate or stream.average_rate or settings.ASSUMED_FRAME_RATE)


def pixel_aspect(stated: Fraction | None) -> float:
    """A pixel's width over its height."""
    aspect = float(stated or 1)
    return aspect if 1 / MAX_PIXEL_ASPECT <= aspect <= MAX_PIXEL_ASPECT else 1.0


def check_size(width: float, height: int) -> None:
    if width * height > settings.MAX_VIDEO_PIXELS:
        side = isqrt(settings.MAX_VIDEO_PIXELS)
        raise MediaError(f"its frames are {width:.0f}x{height}, over the limit of {side}x{side}; reduce it")


def main_stream(container: InputContainer) -> av.VideoStream:
    streams = [stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic]
    if not streams:
        raise MediaError("it holds no video; leave it out with --exclude")
    readable = [stream for stream in streams if stream.codec_context is not None]
    if not readable:
        raise MediaError("its video codec is not supported; convert it to H.264")
    stream = max(readable, key=lambda stream: stream.width * stream.height)
    check_size(stream.width * max(1, pixel_aspect(stream.sample_aspect_ratio)), stream.height)
    return stream
