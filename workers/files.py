"""The archive's job: survey a file or scan a stretch of it, in a child process that yields to the cameras' jobs."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from redis import Redis

from streamproc import metrics, settings
from streamproc.choice import DetectorName
from streamproc.errors import MediaError, StreamprocError
from streamproc.media.identity import fingerprint
from streamproc.pipeline import jobs
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.wire import unpack
from streamproc.pipeline.tools import Tools
from streamproc.settings import live


class FileJobs:
    def __init__(self, pool: Pool, folders: Sequence[Path], tools_for: Callable[[DetectorName], Tools]) -> None:
        self._pool, self._folders, self._tools_for = pool, [folder.resolve() for folder in folders], cache(tools_for)
        # Missing models or devices stop the worker now, rather than fail every job.
        self._tools_for("yunet")

    def __call__(self, redis: Redis, job: str, argument: object) -> str:
        request = unpack(argument, protocol.ReadRequest)
        if refusal := self._refusal(request):
            reply, outcome = protocol.ReadReply(job, failure=refusal), "refused"
        else:
            with metrics.STAGE_SECONDS.labels("scan").time():
                reply = self._read(job, request)
            outcome = "failed" if reply.failure else "done"
        protocol.push(redis, protocol.replies_key(request.sender), reply)
        return outcome

    def _refusal(self, request: protocol.ReadRequest) -> str | None:
        # A link may lead out of the folders.
        real = Path(os.path.realpath(request.path))
        if not any(real.is_relative_to(folder) for folder in self._folders):
            return "it is outside the folders that a worker may read; start every worker with --media and its folder"
        if request.scan_version != settings.SCAN_VERSION:
            return "a worker is of another release; give every host the same"
        try:
            self._tools_for(request.detector)
        except StreamprocError as error:
            return f"a worker lacks the detector ({error})"
        return None

    def _read(self, job: str, request: protocol.ReadRequest) -> protocol.ReadReply:
        replies: list[protocol.ReadReply] = []
        self._pool.submit(
            _read_in_child,
            (self._tools_for(request.detector), job, request),
            request.timeout,
            replies.append,
            lambda cause: replies.append(protocol.ReadReply(job, failure=cause)),
        )
        self._pool.wait_for_all()
        return replies[0]


def _read_in_child(_: Any, tools: Tools, job: str, request: protocol.ReadRequest) -> protocol.ReadReply:
    if hasattr(os, "nice"):
        os.nice(max(0, live.SCAN_NICENESS - os.nice(0)))
    if not request.path.is_file() or fingerprint(request.path) != request.fingerprint:
        raise MediaError("a worker sees another file there, or none; mount the storage at the same path on every host")
    if request.stretch is None:
        return protocol.ReadReply(job, survey=jobs.survey(tools, request.path))
    return protocol.ReadReply(job, scan=jobs.scan(tools, request.path, request.stretch))
