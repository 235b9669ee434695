"""`Library`: everything that the commands do.

Each method imports what it needs, so that `find` never waits for NumPy, FFmpeg or OpenVINO.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import platformdirs

from streamproc.api.filters import in_period, in_sources, under
from streamproc.choice import Choice, DetectorName, Features, Method, Similarity, Views
from streamproc.errors import TooLittleDataError, UsageError
from streamproc.library import appearances, state
from streamproc.library import people as stored_people
from streamproc.library.database import open_library
from streamproc.media.discovery import absolute, discover
from streamproc.names import clean_name
from streamproc.periods import When, period
from streamproc.types import (
    Appearance,
    EnrollReport,
    ForgetReport,
    IndexReport,
    KeyFrameMode,
    KeyFrameReport,
    Person,
    Progress,
    ReferenceReport,
)

if TYPE_CHECKING:
    from streamproc.pipeline.pool import Pool

StrPath = str | os.PathLike[str]


class Library:
    """The people and the indexed footage in one folder.

    It holds nothing open between calls, so threads and programs may share the folder.

    Args:
        folder: Default: `STREAMPROC_DATA`, else the user's data folder. Made when first written to.
        models: A folder with the model files. Default: `STREAMPROC_MODELS`, else they are downloaded once.
        method, features, similarity, views: The recogniser. The first call that needs names switches
            the library to it, and the library remembers. What is not given stays as it is.
        detector: The detector for the files that are read from now on.
    """

    def __init__(
        self,
        folder: StrPath | None = None,
        models: StrPath | None = None,
        *,
        method: Method | None = None,
        features: Features | None = None,
        similarity: Similarity | None = None,
        views: Views | None = None,
        detector: DetectorName | None = None,
    ) -> None:
        self._wanted = {"method": method, "features": features, "similarity": similarity, "views": views}
        self._detector = detector or "yunet"
        if self._detector not in get_args(DetectorName):
            raise UsageError(f"There is no detector {detector!r}. Use one of {', '.join(get_args(DetectorName))}.")
        self.folder = absolute(folder or os.environ.get("STREAMPROC_DATA") or platformdirs.user_data_path("streamproc"))
        models = models or os.environ.get("STREAMPROC_MODELS")
        self._models = absolute(models) if models else None

    def enroll(self, name: str, *paths: StrPath, jobs: int | None = None) -> EnrollReport:
        """Learn a person from photos, clips and folders, and name the footage that is indexed already.

        A file without one clear subject is listed in `refused`; the others are still enrolled.
        """
        from streamproc.pipeline.enrolment import Enroller
        from streamproc.pipeline.people_folder import files_of

        files = files_of(clean_name(name), _some(paths))
        with self._pool(jobs) as pool, open_library(self.folder, create=True) as db:
            self.choice()  # A wrong one is refused before any work.
            report = Enroller(db, pool).run(files)
            with _keeping(report):
                self._switch_if_asked()
            return report

    def index(
        self,
        *paths: StrPath,
        people: StrPath | None = None,
        exclude: str | Iterable[str] = (),
        jobs: int | None = None,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> IndexReport:
        """Find the faces in videos, photos and folders. What is unchanged is skipped.

        Args:
            people: A folder with `<name>/*` or `<name>.jpg` for each person, enrolled first.
            exclude: Names, paths or glob patterns to leave out.
            jobs: How many processes scan. Default: one for each core.
            on_progress: Called in this thread as stretches of video end.
        """
        from streamproc.pipeline.indexing import Indexer
        from streamproc.pipeline.people_folder import enroll_folder

        roots, patterns = _some(paths), [exclude] if isinstance(exclude, str) else list(exclude)
        with self._pool(jobs) as pool, open_library(self.folder, create=True) as db:
            self.choice()  # A wrong one is refused before any work.
            enrolment = EnrollReport() if people is None else enroll_folder(db, pool, absolute(people))
            with _keeping(enrolment):
                self.update_names()
            report = Indexer(db, pool, on_progress or (lambda _: None)).run(discover(roots, patterns, self.folder))
            found = under(appearances.find(db), roots)
            report.enrolment = enrolment
            report.people = appearances.summarise(stored_people.sample_counts(db), found)
            report.unknown = sum(appearance.person is None for appearance in found)
            return report

    def find(
        self,
        name: str | None = None,
        *,
        source: StrPath | None = None,
        since: When | None = None,
        until: When | None = None,
    ) -> list[Appearance]:
        """One person's appearances, or everyone's with the unknown, in order of recording.

        Args:
            source: A file or folder: its path, its name, or a glob pattern.
            since: A local date or time, or `today` or `yesterday`.
            until: The same. A day, month or year counts to its end.

        Raises:
            UnknownPersonError: Nobody of that name is enrolled.
        """
        first, last = period(since, until)
        self._switch_if_asked()
        with open_library(self.folder) as db:
            found = appearances.find(db, None if name is None else stored_people.person_id(db, name))
        return in_period(found if source is None else in_sources(found, os.fspath(source)), first, last)

    def keyframes(
        self,
        name: str,
        out: StrPath,
        *,
        mode: KeyFrameMode = "best",
        source: StrPath | None = None,
        since: When | None = None,
        until: When | None = None,
    ) -> KeyFrameReport:
        """Write a person's frames at full resolution, and a contact sheet. No file is overwritten.

        Args:
            mode: The `best` of each appearance, the best of each view (`per-view`), or `all` frames.
        """
        from streamproc.outputs.keyframes import write_key_frames

        if mode not in get_args(KeyFrameMode):
            raise UsageError(f"There is no mode {mode!r}. Use one of {', '.join(get_args(KeyFrameMode))}.")
        found = self.find(name, source=source, since=since, until=until)
        with open_library(self.folder) as db:
            return write_key_frames(db, found, mode, absolute(out))

    def people(self) -> list[Person]:
        """Everyone who is enrolled, in order of name."""
        self._switch_if_asked()
        with open_library(self.folder) as db:
            return appearances.summarise(stored_people.sample_counts(db), appearances.find(db, named_only=True))

    def rename(self, name: str, new_name: str) -> None:
        """Correct a person's name."""
        with open_library(self.folder) as db, db.writing():
            stored_people.rename(db, name, new_name)

    def merge(self, name: str, into: str) -> None:
        """Make one person of two: the samples of `name` go to `into`."""
        from streamproc.library.naming import Namer

        with open_library(self.folder) as db, db.writing():
            stored_people.merge(db, name, into)
            Namer(db).name()

    def forget(self, name: str, *, dry_run: bool = False) -> ForgetReport:
        """Erase a person's samples, tracks and pictures, from the database's files too.

        Only `enroll` brings them back. With `dry_run`, count what would go and erase nothing.
        """
        from streamproc.library import erasures

        with open_library(self.folder) as db:
            return erasures.preview(db, stored_people.person_id(db, name)) if dry_run else erasures.forget(db, name)

    def choice(self) -> Choice:
        """The recogniser: the library's, with whatever was given when this object was made."""
        with open_library(self.folder) as db:
            return state.choice(db).changed(**self._wanted)

    def update_names(self) -> Choice:
        """Switch to `choice()` now, train it if need be, and name all footage from the stored crops.

        Raises:
            TooLittleDataError: It cannot be trained. The library keeps its recogniser and its names.
        """
        from streamproc.library.naming import switch

        choice = self.choice()
        with open_library(self.folder, create=choice != Choice()) as db:
            switch(db, choice)
        return choice

    def shortfall(self) -> list[str]:
        """Lines that say whom the recogniser in use cannot name, for lack of data; usually none."""
        with open_library(self.folder) as db:
            return state.shortfall(db)

    def build_reference(self, folder: StrPath, *, jobs: int | None = None) -> ReferenceReport:
        """Replace the reference set with the people in `folder/<person>/`. No name changes."""
        from streamproc.pipeline.reference_building import build_reference

        with self._pool(jobs) as pool, open_library(self.folder, create=True) as db:
            return build_reference(db, pool, absolute(folder))

    def clear_reference(self) -> None:
        """Erase the reference set, from the database's files too."""
        from streamproc.library.reference import clear

        with open_library(self.folder) as db:
            clear(db)

    def reference_size(self) -> tuple[int, int]:
        """How many people the reference set holds, and how many crops."""
        with open_library(self.folder) as db:
            return stored_people.reference_size(db)

    def _switch_if_asked(self) -> None:
        if any(self._wanted.values()):
            self.update_names()

    def _pool(self, jobs: int | None) -> "Pool":
        from streamproc.pipeline.jobs import Tools
        from streamproc.pipeline.pool import Pool
        from streamproc.vision.model_files import model_folder

        if jobs is not None and jobs < 1:
            raise UsageError("The number of jobs must be 1 or more.")
        return Pool(jobs, lambda: Tools(model_folder(self._models, self._detector), self._detector))


@contextmanager
def _keeping(enrolment: EnrollReport) -> Iterator[None]:
    """A recogniser that cannot be trained undoes no enrolment, so its error tells of that too."""
    try:
        yield
    except TooLittleDataError as error:
        done = [f"Enrolled {len(enrolment.enrolled)} file(s)."] if enrolment.enrolled else []
        refused = (f"Refused {path}: {cause}." for path, cause in enrolment.refused)
        lines = [*done, *refused, *enrolment.notes, str(error), "The library keeps its recogniser."]
        raise TooLittleDataError("\n".join(lines)) from None


def _some(paths: tuple[StrPath, ...]) -> list[Path]:
    # An unset variable in a script would otherwise stand for the current folder.
    if not paths or not all(map(os.fspath, paths)):
        raise UsageError("Name a video, a photo or a folder.")
    return [absolute(path) for path in paths]
