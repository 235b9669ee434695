"""Watching cameras, and what is known of them."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from streamproc.api.base import Base, StrPath, checked_jobs
from streamproc.api.filters import source_matcher
from streamproc.errors import UsageError
from streamproc.events import CameraState, Outage, PastEvent, QueueHealth, Retention
from streamproc.library import cameras as stored
from streamproc.library.database import open_library
from streamproc.periods import When, period

if TYPE_CHECKING:
    from streamproc.config import Config, ConfigSource
    from streamproc.pipeline.live.watch import Watch


class Watching(Base):
    def watch(
        self,
        cameras: Mapping[str, StrPath | Mapping[str, Any]] | None = None,
        *,
        config: "ConfigSource" = None,
        redis: str | None = None,
        reader_only: bool = False,
        metrics: str | int | None = None,
        jobs: int | None = None,
    ) -> "Watch":
        """Check everything, and give a `Watch`, which starts when its `with` block does.

        Args:
            cameras: For each name, a URL, a file, or a camera's keys as in the configuration.
            config: A YAML file, or the same as a mapping. The other arguments add to it, or outrank it.
            reader_only: Leave this library alone, and feed the one that records from Redis.
            metrics: `HOST:PORT`, a port on loopback, or `off`.
            jobs: How many processes read cameras. Default: one for each core.
        """
        from loky import cpu_count

        from streamproc.config import load_config
        from streamproc.outputs.notifiers import start_notifiers
        from streamproc.pipeline.live.watch import Watch

        sections = ["cameras", "redis", "metrics", "decoder", "device"]
        sections += [] if reader_only else ["retention", "mqtt", "webhooks"]
        wanted = load_config(config, *sections, cameras=cameras, redis=redis, metrics=metrics)
        if reader_only and not wanted.redis:
            raise UsageError("--reader-only feeds a library through Redis. Add --redis URL.")
        if not wanted.cameras and (reader_only or not wanted.redis):
            raise UsageError("Name a camera, as in door=rtsp://user:password@host/path, or give --config FILE.")
        processes = checked_jobs(jobs) or cpu_count()
        tools = self._tools(wanted.decoder, wanted.device) if wanted.cameras else None
        if not reader_only:
            self._prepare_to_record(wanted)
        folder = None if reader_only else self.folder
        return Watch(wanted, folder, tools, processes, lambda: start_notifiers(wanted, self.folder))

    def cameras(self) -> list[CameraState]:
        """Every camera that has fed this library, in order of name."""
        with open_library(self.folder) as db:
            return stored.states(db)

    def outages(
        self, *, source: StrPath | None = None, since: When | None = None, until: When | None = None
    ) -> list[Outage]:
        """The times in the period in which a camera gave no pictures, or was not watched. Arguments as for `find`."""
        with open_library(self.folder) as db:
            found = stored.outages(db, *period(since, until))
        wanted = None if source is None else source_matcher(os.fspath(source))
        return [outage for outage in found if not wanted or wanted(Path(outage.camera))]

    def recent_events(self, *, after: int = 0, limit: int = 100) -> list[PastEvent]:
        """The events that follow the id `after`; without it, the latest. The oldest come first."""
        with open_library(self.folder) as db:
            return stored.events(db, after, limit)

    def queue_health(self) -> QueueHealth | None:
        """None unless a `watch` of this library is using Redis."""
        with open_library(self.folder) as db:
            return stored.queue_health(db)

    def _prepare_to_record(self, config: "Config") -> None:
        from streamproc.library import people, retention, state
        from streamproc.notices import log

        with open_library(self.folder, create=True) as db:
            self.update_names()
            # The library remembers them, so that one run without the configuration deletes nothing early.
            if config.retention:
                retention.set_limits(db, config.retention.limits())
            log.info("Recording to %s. %s", self.folder, _retention_text(retention.limits(db)))
            nobody = "Nobody is enrolled, so every clear face is a stranger. Add someone with `streamproc enroll`."
            for line in state.shortfall(db) if people.sample_counts(db) else [nobody]:
                log.warning("%s", line)


def _retention_text(limits: Retention) -> str:
    unknown, named = (f"for {days:g} days" if days else "for good" for days in limits[:2])
    within = f", within {limits.max_bytes / 1e9:.3g} GB" if limits.max_bytes else ""
    return f"Unknown people are kept {unknown}, and named ones {named}{within}."
