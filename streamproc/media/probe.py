"""What must be known of a video to cut it, or to hand it to a browser."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from streamproc.errors import MediaError
from streamproc.media.container import frame_rate, open_video, origin
from streamproc.media.stretches import Stretch, is_seekable
from streamproc.media.video import VideoReader
from streamproc.settings.export import BROWSER_START_S

# By container: the media type, and the codecs of picture and sound that every current browser decodes in it.
_BROWSER_FORMATS = {
    "mov": ("video/mp4", {"h264"}, {"aac", "mp3"}),
    "matroska": ("video/webm", {"vp8", "vp9"}, {"opus", "vorbis"}),
}
BROWSER_SUFFIXES = frozenset({".mp4", ".m4v", ".mov", ".qt", ".3gp", ".3g2", ".f4v", ".webm"})
"""No other file is worth a probe to learn its `browser_type`."""
_UNKNOWN_OR_PROGRESSIVE = 0, 1


class Probe(NamedTuple):
    size: tuple[int, int]
    """Of the upright picture, in square pixels."""
    rate: Fraction
    """Frames a second."""
    seekable: bool
    browser_type: str | None
    """The media type under which browsers play the file as it is."""


def probe(path: Path) -> Probe:
    with open_video(path) as (container, stream):
        rate = frame_rate(stream)
        media_type, pictures, sounds = _BROWSER_FORMATS.get(container.format.name.split(",")[0], (None, (), ()))
        decoder = stream.codec_context
        plays = (
            decoder.codec.canonical_name in pictures
            and decoder.pix_fmt in ("yuv420p", "yuvj420p")
            and decoder.field_order in _UNKNOWN_OR_PROGRESSIVE
            and abs(origin(container)) <= BROWSER_START_S
            and all(
                s.codec_context and s.codec_context.codec.canonical_name in sounds for s in container.streams.audio[:1]
            )
        )
    reader = VideoReader(path, Stretch())
    for first in reader:
        return Probe((first.width, first.height), rate, is_seekable(path), media_type if plays else None)
    raise MediaError(reader.problem)
