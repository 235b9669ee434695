"""Listing and correcting people."""

from typing import TYPE_CHECKING

from streamproc.api.base import Base
from streamproc.library import appearances
from streamproc.library import people as stored_people
from streamproc.library.database import open_library
from streamproc.types import (
    Person,
)

if TYPE_CHECKING:
    pass


class People(Base):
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
