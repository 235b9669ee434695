"""Opening a video file, safely, and saying why when that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from streamproc import settings
from streamproc.errors import MediaError, unreadable

# Playlists and scripts, which would have FFmpeg open other files or URLs, are not in the list.
_OPTIONS = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,dv,mxf,rm,dhav,h264,hevc,m4v,mpegvideo,mjpeg",
}
_LOOSE = sum(flag.value for flag in (av.format.Flags.ts_discont, av.format.Flags.no_timestamps))


@contextmanager
def open_video(path: Path) -> Iterator[tuple[InputContainer, av.VideoStream]]:
    """The file's container and its main video stream. FFmpeg's errors become `MediaError`s."""
    try:
        with av.open(str(path.absolute()), container_options=_OPTIONS, metadata_errors="replace") as container:
            yield container, main_stream(container)
    except av.FFmpegError as error:
        if isinstance(error, OSError):
            raise MediaError(unreadable(error)) from None
        raise MediaError(
            f"it is not a video, or is damaged or cut off before its index ({error.strerror}); "
            "copy it again from the original"
        ) from None


def has_loose_timestamps(container: InputContainer) -> bool:
    """Whether the format lets timestamps be absent, restart or jump, as broadcast formats do."""
    return bool(container.format.flags & _LOOSE)


def origin(container: InputContainer) -> float:
    """The timestamp, in seconds, that players show as 0:00."""
    return (container.start_time or 0) / av.time_base


def main_stream(container: InputContainer) -> av.VideoStream:
    streams = [stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic]
    if not streams:
        raise MediaError("it holds no video; leave it out with --exclude")
    readable = [stream for stream in streams if stream.codec_context is not None]
    if not readable:
        raise MediaError("its video codec is not supported; convert it to H.264")
    stream = max(readable, key=lambda stream: stream.width * stream.height)
    if stream.width * stream.height > settings.MAX_VIDEO_PIXELS:
        raise MediaError(f"its frames are {stream.width}x{stream.height}, over the limit of 8192x8192; reduce it")
    return stream
