"""Erasing someone, and copies of the data: one person's, or the whole library's."""

from pathlib import Path
from typing import TYPE_CHECKING

from streamproc.api.base import Base, StrPath, destination
from streamproc.errors import UsageError
from streamproc.library import people as stored_people
from streamproc.library.database import open_library, require_library
from streamproc.media.discovery import absolute
from streamproc.receipt import ForgetReport

if TYPE_CHECKING:
    from streamproc.config import ConfigSource


class Forgetting(Base):
    def forget(
        self,
        name: str | None = None,
        *,
        group: int | None = None,
        photo: StrPath | None = None,
        dry_run: bool = False,
        thorough: bool = False,
        config: "ConfigSource" = None,
        redis: str | None = None,
    ) -> ForgetReport:
        """Erase someone everywhere: by name, by their group, or by a photo of their face. It does not ask.

        Only `enroll` brings them back. What could not be reached is in the report's `problems`.

        Args:
            dry_run: Count what would go, and erase nothing.
            thorough: Look for the face with the detector in every stored picture, however long that takes.
            config: A YAML file or a mapping, whose Redis and MQTT broker are cleared too.
            redis: A URL, which outranks the configuration's.
        """
        from streamproc.api import erasing
        from streamproc.config import load_config
        from streamproc.library import grouping
        from streamproc.library.subjects import Request
        from streamproc.pipeline.forgetting import request_of

        if [name, group, photo].count(None) != 2:
            error = UsageError("Say whom to forget in one way: by name, by group or by photo.")
            raise error.advising("Give NAME, --group or --photo.")
        services = load_config(config, "redis", "mqtt", redis=redis)
        if name is None:
            require_library(self.folder)
        with self._pool(None) as pool, open_library(self.folder) as db:
            request = Request(name, group) if photo is None else request_of(pool, absolute(photo))
            if db.is_writable:
                grouping.catch_up(db)
            if dry_run:
                return erasing.preview(db, request, thorough, services)
            return erasing.erase(db, pool, request, thorough, services)

    def export_person(self, name: str, out: StrPath, *, jobs: int | None = None) -> Path:
        """Write all that the library holds of one person to a new or empty folder, with nobody else's face."""
        from streamproc.api.person_export import export_person

        with self._pool(jobs) as pool, open_library(self.folder) as db:
            export_person(db, pool, stored_people.person_id(db, name), folder := destination(out))
        return folder

    def backup(self, out: StrPath) -> Path:
        """Copy the library, which may be in use, to a new or empty folder. The copy opens as a library."""
        from streamproc.library import backups

        require_library(self.folder)
        with open_library(self.folder) as db:
            backups.make(db, folder := destination(out))
        return folder
