"""A folder for a copy of biometric data: private, never over anything of the user's, and whole or not there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from streamproc.errors import StreamprocError, UsageError


@contextmanager
def new_folder(out: Path, library: Path) -> Iterator[Path]:
    """Gives a hidden folder to fill. Its content moves up into `out` at the end, folders before files."""
    if out.resolve().is_relative_to(library.resolve()):
        raise UsageError(f"{out} is inside the library. Choose a folder elsewhere.")
    staging = out / ".incomplete"
    try:
        is_new = not out.exists()
        if not is_new and (not out.is_dir() or any(out.iterdir())):
            raise UsageError(f"{out} exists and is not an empty folder. Nothing is overwritten: choose a new name.")
        out.mkdir(0o700, parents=True, exist_ok=True)
        staging.mkdir(0o700)  # Of two programs that were given one folder, the second fails here.
        try:
            # A memory stick's file system has no modes, and may refuse.
            with suppress(PermissionError):
                out.chmod(0o700)
            yield staging
            for entry in sorted(staging.iterdir(), key=Path.is_file):
                entry.rename(out / entry.name)
        finally:
            shutil.rmtree(staging)
            if is_new and not any(out.iterdir()):
                out.rmdir()
    except OSError as error:
        raise StreamprocError(f"Cannot write to {out}: {error.strerror}. Choose another folder.") from None
