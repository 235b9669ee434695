"""Enrolling and indexing."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from streamproc.api.base import Base, StrPath
from streamproc.errors import TooLittleDataError, UsageError
from streamproc.library import appearances, sources
from streamproc.library import people as stored_people
from streamproc.library.database import open_library
from streamproc.media.discovery import absolute, discover, is_photo
from streamproc.names import clean_name
from streamproc.types import (
    EnrollReport,
    IndexReport,
    Progress,
)

if TYPE_CHECKING:
    from streamproc.pipeline.remote.pool import RedisPool

_SCANNING = "streamproc.pipeline.jobs", "streamproc.recognition.features.sface"


class Indexing(Base):
    def enroll(self, name: str, *paths: StrPath, jobs: int | None = None) -> EnrollReport:
        """Learn a person from photos, clips and folders, and name the footage that is indexed already.

        A file without one clear subject is listed in `refused`; the others are still enrolled.
        """
        name, roots = clean_name(name), _some(paths)
        with self._pool(jobs) as pool, open_library(self.folder, create=True) as db:
            self.choice()  # A wrong one is refused before any work.
            # A photo keeps no more than one process busy.
            pool.start_early(_SCANNING, len(roots) if all(is_photo(p) and p.is_file() for p in roots) else None)
            from streamproc.pipeline.enrolment import Enroller
            from streamproc.pipeline.people_folder import files_of

            report = Enroller(db, pool).run(files_of(name, roots))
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
        redis: str | None = None,
    ) -> IndexReport:
        """Find the faces in videos, photos and folders. What is unchanged is skipped.

        Args:
            people: A folder with `<name>/*` or `<name>.jpg` for each person, enrolled first.
            exclude: Names, paths or glob patterns to leave out.
            jobs: How many processes scan. Default: one for each core.
            on_progress: Called in this thread as stretches of video end.
            redis: Its URL. Workers then scan, and must see the files at the same paths.
        """
        from streamproc.pipeline.indexing import Indexer
        from streamproc.pipeline.people_folder import enroll_folder

        roots, patterns = _some(paths), [exclude] if isinstance(exclude, str) else list(exclude)
        workers = self._workers(redis) if redis is not None else nullcontext()
        with workers as remote, self._pool(jobs) as pool, open_library(self.folder, create=True) as db:
            self.choice()  # A wrong one is refused before any work.
            enrolment = EnrollReport() if people is None else enroll_folder(db, pool, absolute(people))
            with _keeping(enrolment):
                self.update_names()
            indexer = Indexer(db, remote or pool, on_progress or (lambda _: None))
            report = indexer.run(discover(roots, patterns, self.folder))
            within = sources.under(db, roots)
            report.enrolment = enrolment
            report.people = appearances.summary(db, stored_people.sample_counts(db), within)
            report.unknown = appearances.count_unknown(db, within)
            return report

    def _workers(self, url: str) -> "RedisPool":
        from streamproc.config import load_config
        from streamproc.pipeline.remote.pool import RedisPool

        address = load_config(None, redis=url).redis
        assert address
        return RedisPool(address, self._detector)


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
