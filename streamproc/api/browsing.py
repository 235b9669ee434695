"""The library a page at a time, as the web page shows it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from streamproc.api.base import Base
from streamproc.browsing_types import Lane, Likeness, Overview, Page, Profile, Source
from streamproc.errors import UsageError
from streamproc.library import appearances, groups, listing, overview, pictures, selection
from streamproc.library.database import Database, open_library
from streamproc.library.people import person_id
from streamproc.names import clean_name
from streamproc.periods import When, period
from streamproc.settings.web import MAX_PEOPLE_TOGETHER, PAGE_SIZE
from streamproc.types import Appearance, EnrollReport

if TYPE_CHECKING:
    from streamproc.pipeline.photos import Photo, PhotoReader


class Browsing(Base):
    def profiles(
        self, text: str = "", *, hidden: bool = False, limit: int = PAGE_SIZE, offset: int = 0
    ) -> Page[Profile]:
        """The people whose name holds `text`, the most seen first. With `hidden`, the hidden too."""
        with open_library(self.folder) as db:
            return listing.profiles(db, text, hidden, _window(limit, offset))

    def profile(self, name: str) -> Profile:
        with open_library(self.folder) as db:
            return listing.profile(db, person_id(db, name))

    def names(self) -> list[str]:
        """Everyone's, in order."""
        with open_library(self.folder) as db:
            return listing.names(db)

    def count_groups(self, *, hidden: bool = False, unclear: bool = False) -> int:
        """How many `groups` would list."""
        with open_library(self.folder) as db:
            return listing.count_groups(db, hidden, unclear)

    def has_ungrouped(self) -> bool:
        """Whether `update_groups` has work to do."""
        with open_library(self.folder) as db:
            return db.is_writable and groups.has_backlog(db)

    def overview(self, who: str | int) -> Overview:
        """When a person, or the group with this id, was seen, and from which sides."""
        with open_library(self.folder) as db:
            if isinstance(who, str):
                return overview.overview(db, person_id(db, who), None)
            return overview.overview(db, None, groups.resolve(db, who))

    def search(
        self,
        *people: str,
        at_once: bool = True,
        group: int | None = None,
        source: str | int | None = None,
        since: When | None = None,
        until: When | None = None,
        limit: int = PAGE_SIZE,
        offset: int = 0,
    ) -> Page[Appearance]:
        """Appearances, the latest first. Copies of a file count once.

        Args:
            people: With several, the first one's appearances, cut to the times in which all are in view.
            at_once: If false, the first one's appearances, whole, in the sources that show all of them.
            group: A group's id, which stands for the group that it has become a part of.
            source: A source's id, or any part of a file's path or of a camera's name.
        """
        if len(people) > MAX_PEOPLE_TOGETHER:
            raise UsageError(f"Search for at most {MAX_PEOPLE_TOGETHER} people at a time.")
        with open_library(self.folder) as db:
            ids = list(dict.fromkeys(person_id(db, name) for name in people))
            group = None if group is None else groups.resolve(db, group)
            chosen = selection.Selection(ids, group, _sources(db, source), *period(since, until))
            query = selection.together if at_once and len(ids) > 1 else selection.page
            return query(db, chosen, _window(limit, offset))

    def appearance(self, id_: int) -> Appearance:
        """Raises `NotFoundError`. An id that has since become part of a longer appearance gives that one."""
        with open_library(self.folder) as db:
            return appearances.get(db, id_)

    def sources(self, text: str = "", *, limit: int = PAGE_SIZE, offset: int = 0) -> Page[Source]:
        """The cameras and then the files, the newest first, whose name or path holds `text`."""
        with open_library(self.folder) as db:
            return listing.sources(db, text, _window(limit, offset))

    def source(self, which: int | Appearance) -> Source:
        """The source with this id, or the one of this appearance."""
        with open_library(self.folder) as db:
            return listing.source(db, which if isinstance(which, int) else appearances.source_of(db, which.id) or 0)

    def lanes(self, source: int) -> list[Lane]:
        """A source's appearances, person by person."""
        with open_library(self.folder) as db:
            return selection.lanes(db, source)

    def face_picture(self, appearance: int) -> bytes:
        """Its best crop, as JPEG."""
        with open_library(self.folder) as db:
            return pictures.face(db, appearance)

    def frame_picture(self, appearance: int) -> bytes:
        with open_library(self.folder) as db:
            return pictures.key_frame(db, appearance)

    def crop_picture(self, crop: int) -> bytes:
        with open_library(self.folder) as db:
            return pictures.crop(db, crop)

    def camera_picture(self, name: str) -> bytes:
        with open_library(self.folder) as db:
            return pictures.camera(db, name)

    @contextmanager
    def photo_reader(self) -> Iterator["PhotoReader"]:
        """Its `read(path)` gives the `Photo` that `search_photo` and `enroll_face` take."""
        from streamproc.pipeline.photos import PhotoReader

        with self._pool(1) as pool:
            yield PhotoReader(pool)

    def search_photo(
        self, photo: "Photo", face: int | None = None, *, limit: int = PAGE_SIZE, offset: int = 0
    ) -> Page[Likeness]:
        """The appearances that look like a face of the photo, the most alike first. Nothing is stored."""
        from streamproc.library.likeness import like

        with open_library(self.folder) as db:
            return like(db, photo.alone(face).best.descriptor, _window(limit, offset))

    def enroll_face(self, name: str, photo: "Photo", face: int | None = None) -> EnrollReport:
        """Learn a person from one face of a photo. Its other faces may be enrolled as other people."""
        from streamproc.pipeline.enrolment import enroll_samples
        from streamproc.pipeline.subject import samples_of_subject

        name, samples = clean_name(name), samples_of_subject([photo.alone(face)])
        content = photo.fingerprint if len(photo.boxes) == 1 else f"{photo.fingerprint}/{face}"
        with open_library(self.folder, create=True) as db:
            return enroll_samples(db, name, photo.path, content, samples)


def _sources(db: Database, source: str | int | None) -> set[int] | None:
    if isinstance(source, int):
        return {listing.source(db, source).id}
    return listing.sources_named(db, source) if source else None


def _window(limit: int, offset: int) -> slice:
    if limit < 0 or offset < 0:
        raise UsageError("Neither the limit nor the offset can be negative.")
    return slice(offset, offset + limit)
