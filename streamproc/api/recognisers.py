"""The recogniser and its reference set."""

from streamproc.api.base import Base, StrPath
from streamproc.library import people as stored_people
from streamproc.library import state
from streamproc.library.database import open_library
from streamproc.media.discovery import absolute
from streamproc.types import ReferenceReport


class Recognisers(Base):
    def shortfall(self) -> list[str]:
        """Lines that say whom the recogniser in use cannot name, for lack of data; usually none."""
        with open_library(self.folder) as db:
            return state.shortfall(db)

    def build_reference(self, folder: StrPath, *, jobs: int | None = None) -> ReferenceReport:
        """Replace the reference set with the people in `folder/<person>/`. No name changes."""
        from streamproc.pipeline.reference_building import build_reference

        with self._pool(jobs) as pool, open_library(self.folder, create=True) as db:
            return build_reference(db, pool, absolute(folder))

    def build_reference_from_library(self) -> ReferenceReport:
        """Replace the reference set with the unknown groups that resemble nobody enrolled. No name changes."""
        from streamproc.library.grouping import catch_up
        from streamproc.pipeline.reference_building import build_from_library

        with open_library(self.folder) as db:
            catch_up(db)
            return build_from_library(db)

    def clear_reference(self) -> None:
        """Erase the reference set, from the database's files too."""
        from streamproc.library.reference import clear

        with open_library(self.folder) as db:
            clear(db)

    def reference_size(self) -> tuple[int, int]:
        """How many people the reference set holds, and how many crops."""
        with open_library(self.folder) as db:
            return stored_people.reference_size(db)
