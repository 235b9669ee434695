"""Getting a video into a browser: as it is, or as a short clip."""

import math
from functools import lru_cache
from pathlib import Path

from streamproc.api.export_jobs import Children, Job
from streamproc.errors import MediaError, UsageError
from streamproc.library.footage import Footage
from streamproc.media.canvas import Canvas, thinned
from streamproc.media.discovery import is_photo
from streamproc.media.movie import write_clip
from streamproc.media.pictures import Cut
from streamproc.media.probe import BROWSER_SUFFIXES, Probe, probe
from streamproc.outputs.clip_cache import cached_clip
from streamproc.settings import export as settings
from streamproc.timecode import timecode


def browser_type(footage: Footage) -> str | None:
    _verify_video(footage)
    return _probe(footage).browser_type if footage.path.suffix.lower() in BROWSER_SUFFIXES else None


def quick_clip(library: Path, footage: Footage, start: float, end: float | None) -> Path:
    _verify_video(footage)
    if not (start == 0 or 0 < start < footage.duration) or not (end is None or end >= start):
        raise UsageError(f"A clip must begin between 0:00.0 and {timecode(footage.duration)}, and end after it begins.")
    end = min(math.inf if end is None else end, start + settings.CLIP_MAX_S, footage.duration + settings.LAST_FRAME_S)

    def write(path: Path) -> None:
        found = _probe(footage)
        canvas = Canvas.within(found.size, settings.CLIP_PX, thinned(found.rate, settings.CLIP_FRAME_RATE))
        cut = Cut(footage.path, start, max(1, round((end - start) * canvas.rate)), found.seekable)
        with Children(1) as children:
            children.run(write_clip, Job((cut, canvas, settings.QUICK_QUALITY, path), cut.decoded_seconds(canvas)))

    return cached_clip(library, footage.fingerprint, start, end, write)


def _verify_video(footage: Footage) -> None:
    if is_photo(footage.path):
        raise MediaError("it is a photo, not a video")
    footage.verify()


@lru_cache(settings.REMEMBERED_PROBES)
def _probe(footage: Footage) -> Probe:
    with Children(1) as children:
        return children.run(probe, Job((footage.path,), size=footage.size))
