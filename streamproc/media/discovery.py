"""Finding the videos and photos under the paths that a user names."""

import os
import stat
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from streamproc.media.patterns import PathPatterns
from streamproc.types import Problem

PHOTO_SUFFIXES = frozenset(".jpg .jpeg .jpe .jfif .png .heic .heif .hif .avif .webp .tif .tiff .bmp".split())
VIDEO_SUFFIXES = frozenset(
    ".mp4 .m4v .mov .qt .3gp .3g2 .mkv .webm .avi .divx .mts .m2ts .m2t .ts .mpg .mpeg .m2v .vob .mod .tod "
    ".wmv .asf .flv .f4v .ogv .dv .mxf .rm .rmvb .dav .264 .h264 .265 .h265 .hevc .mjpeg .mjpg".split()
)
# Thumbnails and waste baskets of NAS systems and others. Hidden names are skipped as well.
_HOUSEKEEPING = frozenset(
    "@eadir,@recycle,#recycle,#snapshot,$recycle.bin,recycler,system volume information,lost+found,__macosx".split(",")
)


class MediaFile(NamedTuple):
    path: Path
    size: int
    modified_ns: int

    @property
    def is_photo(self) -> bool:
        return is_photo(self.path)


def is_photo(path: Path) -> bool:
    return path.suffix.lower() in PHOTO_SUFFIXES


def is_media(path: str | Path) -> bool:
    suffix = os.path.splitext(path)[1].lower()
    return suffix in VIDEO_SUFFIXES or suffix in PHOTO_SUFFIXES


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _HOUSEKEEPING


def absolute(path: str | os.PathLike[str]) -> Path:
    """The path as the library stores it. Links stay as the user knows them."""
    return Path(os.path.abspath(os.path.expanduser(path)))


def discover(
    paths: Iterable[Path], exclude: Sequence[str] = (), avoid: Path | None = None
) -> Iterator[MediaFile | Problem]:
    """Every video and photo at or under `paths`, once each, and what could not be looked at.

    A file that is named directly is taken whatever its suffix. Nothing under `avoid` is.
    """
    walk = _Walk(exclude, avoid)
    for path in paths:
        yield from walk.visit(path)


class _Walk:
    def __init__(self, exclude: Sequence[str], avoid: Path | None) -> None:
        self._excluded = PathPatterns(exclude)
        self._files: set[str] = set()
        self._folders = {os.path.realpath(avoid)} if avoid else set()

    def visit(self, root: Path) -> Iterator[MediaFile | Problem]:
        root_length = len(str(root.parent))
        # A stack, since folders may nest deeper than Python's calls.
        pending = deque([root])
        while pending:
            path = pending.pop()
            # Folders above the named one play no part, or `--exclude 'tmp*'` would empty /tmp/videos.
            if (text := str(path)) in self._files or self._excluded.match(text, root_length):
                continue
            try:
                status = os.stat(text)
                if not stat.S_ISDIR(status.st_mode):
                    self._files.add(text)
                    yield _file(path, status)
                    continue
                for child in self._children(text):
                    if child.is_symlink() and os.path.isdir(child):
                        # Linked folders come last, so that a folder is known by its own path.
                        pending.appendleft(path / child.name)
                    elif is_media(child.name) or child.is_dir(follow_symlinks=False):
                        pending.append(path / child.name)
            except OSError as error:
                yield Problem.of(path, error)

    def _children(self, folder: str) -> list[os.DirEntry[str]]:
        """In reverse order of name; none if the folder was entered before, as through a link."""
        if (real := os.path.realpath(folder)) in self._folders:
            return []
        self._folders.add(real)
        with os.scandir(folder) as entries:
            return sorted((e for e in entries if not is_hidden(e.name)), key=lambda entry: entry.name, reverse=True)


def _file(path: Path, status: os.stat_result) -> MediaFile | Problem:
    if not stat.S_ISREG(status.st_mode):
        return Problem(path, "it is not a regular file")
    if not status.st_size:
        return Problem(path, "it is empty; copy it again from the original")
    return MediaFile(path, status.st_size, status.st_mtime_ns)
