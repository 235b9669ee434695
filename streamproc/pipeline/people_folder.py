"""The folder that `--people` names: `DIR/<name>/*`, or `DIR/<name>.jpg`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from streamproc.errors import UsageError
from streamproc.library import erasures
from streamproc.library.database import Database
from streamproc.media.discovery import MediaFile, discover, is_hidden, is_media
from streamproc.names import clean_name
from streamproc.pipeline.enrolment import Enroller
from streamproc.pipeline.pool import Pool
from streamproc.types import EnrollReport, Problem


def enroll_folder(db: Database, pool: Pool, folder: Path) -> EnrollReport:
    enroller = Enroller(db, pool, folder)

    def remembered() -> Iterator[tuple[str, MediaFile | Problem]]:
        for name, offers in groupby(offers_in(folder), key=lambda offer: offer[0]):
            if erasures.is_forgotten(db, name):
                enroller.report.notes.append(
                    f"{name!r} was forgotten and is left out. `streamproc enroll` undoes that."
                )
            else:
                yield from offers

    return enroller.run(remembered())


def offers_in(folder: Path) -> Iterator[tuple[str, MediaFile | Problem]]:
    """Each file of the folder, with the name of the person whom it is said to show."""
    for entry in _entries(folder):
        try:
            name = clean_name(entry.name if entry.is_dir() else entry.stem)
        except UsageError as error:
            yield "", Problem(entry, f"its name cannot be a person's; rename it ({error})")
        else:
            yield from files_of(name, [entry])


def files_of(name: str, paths: list[Path]) -> Iterator[tuple[str, MediaFile | Problem]]:
    """What the paths hold of one person. A folder without photos or clips is a problem."""
    for path in paths:
        for file in list(discover([path])) or [Problem(path, "it holds no photo or clip; add one")]:
            yield name, file


def _entries(folder: Path) -> list[Path]:
    layout = "It should hold one folder of photos for each person, named after them."
    try:
        entries = [path for path in folder.iterdir() if not is_hidden(path.name) and (path.is_dir() or is_media(path))]
    except OSError as error:
        raise UsageError(f"The folder {folder} cannot be read ({error.strerror}). {layout}") from None
    if not entries:
        raise UsageError(f"The folder {folder} is empty. {layout}")
    return sorted(entries)
