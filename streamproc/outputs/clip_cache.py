"""The library's folder of clips made on demand. It keeps those played last, within a bound."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from threading import BoundedSemaphore, Lock
from weakref import WeakValueDictionary

from streamproc.errors import LibraryError, StreamprocError
from streamproc.settings import export as settings

FOLDER_NAME = "clips"
# The library may share its folder with the user's files, so only these names are ever removed.
_OUR_NAMES = re.compile(r"[0-9a-f]{32}_[\d._]+(mp4|\w+\.partial)")
_admitted = BoundedSemaphore(settings.CLIPS_AT_ONCE + settings.CLIPS_WAITING)
_working = BoundedSemaphore(settings.CLIPS_AT_ONCE)
_turns: "WeakValueDictionary[Path, Lock]" = WeakValueDictionary()
_turns_guard = Lock()


def cached_clip(library: Path, fingerprint: str, start: float, end: float, write: Callable[[Path], object]) -> Path:
    """The clip of this content and range. If there is none, `write` makes it once, however many threads ask."""
    path = library / FOLDER_NAME / f"{fingerprint[:32]}_{start:.3f}_{end:.3f}.mp4"
    if _mark_used(path):
        return path
    if not _admitted.acquire(blocking=False):
        raise StreamprocError("Too many clips are being made. Try again in a moment.")
    try:
        with _turns_guard:
            turn = _turns.setdefault(path, Lock())
        with turn:
            if not _mark_used(path):
                with _working:
                    _make(path, write)
    except OSError as error:
        raise LibraryError(f"Cannot keep a clip in {path.parent}: {error.strerror}. Try again.") from None
    finally:
        _admitted.release()
    return path


def clear(library: Path) -> int:
    """Remove every clip, finished or not, and count them."""
    clips = _ours(library / FOLDER_NAME)
    for path in clips:
        path.unlink(missing_ok=True)
    return len(clips)


def _ours(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if _OUR_NAMES.fullmatch(path.name)]


def _make(path: Path, write: Callable[[Path], object]) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    descriptor, name = mkstemp(".partial", f"{path.stem}_", dir=path.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        write(draft)
        _make_room(path.parent, draft.stat().st_size)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _mark_used(path)


def _mark_used(path: Path) -> bool:
    """False if there is no such clip. Its modification time stays, since browsers' range requests depend on it."""
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
    return path.exists()


def _make_room(folder: Path, size: int) -> None:
    clips = []
    for path in _ours(folder):
        # Another program may be tidying too.
        with suppress(FileNotFoundError):
            status = path.stat()
            if path.suffix == ".mp4":
                clips.append((status.st_atime_ns, status.st_size, path))
            elif time.time() - status.st_mtime > settings.ABANDONED_AFTER_S:
                path.unlink()
    for _, clip_size, path in sorted(clips, reverse=True):
        size += clip_size
        if size > settings.CLIP_CACHE_BYTES:
            path.unlink(missing_ok=True)
