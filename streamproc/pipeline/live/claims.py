"""One program to a camera: a second would record every appearance again."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from streamproc.errors import StreamprocError


@contextmanager
def claimed(library: Path, camera: str) -> Iterator[None]:
    """The system ends the claim when the program dies."""
    (library / "locks").mkdir(mode=0o700, exist_ok=True)
    file = library / "locks" / hashlib.sha256(camera.encode()).hexdigest()[:16]
    try:
        held = FileLock(file, mode=0o600, thread_local=False).acquire(blocking=False)
    except Timeout:
        raise StreamprocError(
            f"Another `watch` is recording a camera named {camera} to this library. Stop it, or choose another name."
        ) from None
    with held:
        yield
