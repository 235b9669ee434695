"""Writing into a user's folder, where nothing of theirs may be overwritten."""

import re
from itertools import count
from pathlib import Path

from streamproc.errors import StreamprocError


def file_stem(text: str) -> str:
    """Text as a part of a file's name that every file system accepts."""
    safe = re.sub(r'[\x00-\x20\x7f<>:"/\\|?*\ud800-\udfff]+', "_", text)
    return safe.encode()[:100].decode(errors="ignore")


def write_new(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    """Write under a name that is free. A file that already holds this content is left as it is."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = folder / (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}")
            try:
                _create(path, content)
                break
            except FileExistsError:
                if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
                    break
    except OSError as error:
        raise StreamprocError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from None
    return path


def _create(path: Path, content: bytes) -> None:
    path.touch(exist_ok=False)
    try:
        path.write_bytes(content)
    except OSError:
        path.unlink()
        raise
