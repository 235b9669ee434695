"""Writing into a user's folder, where nothing of theirs may be overwritten, and nothing may be left half written."""

import filecmp
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from streamproc.errors import StreamprocError


class WriteError(StreamprocError):
    def __init__(self, folder: Path, error: OSError) -> None:
        super().__init__(f"Cannot write to {folder}: {error.strerror}. Choose another folder.")
        self.strerror = error.strerror


def file_stem(text: str) -> str:
    """Text as a part of a file's name that every file system accepts."""
    safe = re.sub(r'[\x00-\x20\x7f<>:"/\\|?*\ud800-\udfff]+', "_", text)
    return safe.encode()[:100].decode(errors="ignore")


def dated_stem(day: date, source: Path, time: float | None) -> str:
    """Such as `2019-07-14_picnic_0h01m02.500s`, which sorts by date."""
    stem = f"{day}_{file_stem(source.stem)}"
    if time is None:
        return stem
    minutes, milliseconds = divmod(round(time * 1000), 60_000)
    return f"{stem}_{minutes // 60}h{minutes % 60:02}m{milliseconds / 1000:06.3f}s"


def write_new(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    """Write under a name that is free. A file that already holds this content is left as it is."""
    with drafts_in(folder) as drafts:
        (draft := drafts / "draft").write_bytes(content)
        return publish(draft, folder, stem, suffix)


@contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """A hidden folder for files until they are whole, on the disk where they will stay."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".streamproc-", dir=folder, ignore_cleanup_errors=True) as drafts:
            yield Path(drafts)
    except OSError as error:
        raise WriteError(folder, error) from None


def publish(draft: Path, folder: Path, stem: str, suffix: str) -> Path:
    """Move a draft to a name that is free, unless a file of that name already holds its content."""
    for number in count(1):
        path = folder / (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}")
        with suppress(FileExistsError):
            move_new(draft, path)
            break
        if path.is_file() and filecmp.cmp(draft, path, shallow=False):
            draft.unlink()
            break
    return path


def move_new(draft: Path, path: Path) -> None:
    """Unlike a rename, this raises `FileExistsError` if the name is taken."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # Memory cards and many network shares have no links. There the name is claimed first.
        path.touch(exist_ok=False)
        draft.replace(path)
    else:
        draft.unlink()
