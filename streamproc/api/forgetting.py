"""Erasing a person."""

from typing import TYPE_CHECKING

from streamproc.api.base import Base
from streamproc.library import people as stored_people
from streamproc.library.database import open_library
from streamproc.types import (
    ForgetReport,
)

if TYPE_CHECKING:
    pass


class Forgetting(Base):
    def forget(self, name: str, *, dry_run: bool = False) -> ForgetReport:
        """Erase a person's samples, tracks and pictures, from the database's files too.

        Only `enroll` brings them back. With `dry_run`, count what would go and erase nothing.
        """
        from streamproc.library import erasures

        with open_library(self.folder) as db:
            return erasures.preview(db, stored_people.person_id(db, name)) if dry_run else erasures.forget(db, name)
