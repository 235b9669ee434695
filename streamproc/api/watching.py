"""Watching cameras, and what is known of them."""

from streamproc.api.base import Base
from streamproc.events import CameraState, PastEvent, QueueHealth
from streamproc.library import cameras as stored
from streamproc.library.database import open_library


class Watching(Base):
    def cameras(self) -> list[CameraState]:
        """Every camera that has fed this library, in order of name."""
        with open_library(self.folder) as db:
            return stored.states(db)

    def recent_events(self, *, after: int = 0, limit: int = 100) -> list[PastEvent]:
        """The latest events whose `id` is greater than `after`, the oldest first."""
        with open_library(self.folder) as db:
            return stored.events(db, after, limit)

    def queue_health(self) -> QueueHealth | None:
        """None unless a `watch` of this library is using Redis."""
        with open_library(self.folder) as db:
            return stored.queue_health(db)
