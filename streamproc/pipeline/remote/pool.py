"""A `Runner` whose jobs run on workers.

A job's key in Redis lives for a few seconds. This end renews it while it is queued, and a worker while it runs.
So when a worker dies or Redis restarts, the key is gone, and the job is sent again.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from redis import Redis
from rq.job import Job

from streamproc import settings
from streamproc.addresses import Address
from streamproc.choice import DetectorName
from streamproc.errors import StreamprocError, unreadable
from streamproc.media.identity import fingerprint
from streamproc.media.stretches import Stretch
from streamproc.notices import Trouble
from streamproc.pipeline import jobs
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.link import Link, RedisUnusableError
from streamproc.pipeline.remote.wire import MalformedError, unpack
from streamproc.pipeline.runner import Result
from streamproc.settings import live

_NO_WORKER = "No worker that reads files is alive. Start `streamproc-worker --redis URL --media FOLDER`"


@dataclass
class _Pending:
    request: protocol.ReadRequest
    on_result: Callable[[Any], None]
    on_failure: Callable[[str], None]
    is_sent: bool = False
    losses: int = 0


class RedisPool:
    def __init__(self, address: Address, detector: DetectorName) -> None:
        self._link, self._detector, self._id = Link(address), detector, uuid4().hex
        self._pending: dict[str, _Pending] = {}
        self._workers = 1
        self._checked, self._stalled_since, self._patience = float("-inf"), float("inf"), live.NO_WORKER_S
        self._trouble = Trouble("The workers are there.")
        # A file's stretches are submitted together, and a long one has hundreds.
        self._fingerprint = lru_cache(1)(fingerprint)

    def __enter__(self) -> Self:
        with self._link.using():
            return self

    def __exit__(self, *_: object) -> None:
        self._link.close()

    def submit(
        self,
        job: Callable[..., Result],
        arguments: tuple[object, ...],
        timeout: float,
        on_result: Callable[[Result], None],
        on_failure: Callable[[str], None],
    ) -> None:
        """Workers run only `jobs.survey` and `jobs.scan`."""
        stretch: Stretch | None = None
        match arguments:
            case (Path() as path,) if job is jobs.survey:
                self._fingerprint.cache_clear()
            case (Path() as path, Stretch() as stretch) if job is jobs.scan:
                pass
            case _:
                raise TypeError(f"A worker cannot run {job.__name__} on these arguments.")
        try:
            content = self._fingerprint(path)
        except OSError as error:
            on_failure(unreadable(error))
            return
        request = protocol.ReadRequest(self._id, path, content, stretch, self._detector, settings.SCAN_VERSION, timeout)
        self._pending[uuid4().hex] = _Pending(request, on_result, on_failure)

    def wait_for_room(self) -> None:
        while len(self._pending) >= 3 * max(self._workers, 1):
            self._round()

    def wait_for_all(self) -> None:
        while self._pending:
            self._round()

    def _round(self) -> None:
        try:
            with self._link.using() as redis:
                if time.monotonic() - self._checked >= live.HEARTBEAT_S:
                    self._check(redis)
                self._send(redis)
                popped = redis.blpop([protocol.replies_key(self._id)], live.HEARTBEAT_S)
        except RedisUnusableError as error:
            self._stall(str(error).removesuffix("."))
            time.sleep(live.REDIS_RETRY_S)
        else:
            if popped:
                self._handle(popped[1])

    def _send(self, redis: Redis) -> None:
        scans = protocol.queue(redis, protocol.SCANS)
        # A long video has hundreds of stretches, and another `index` deserves a turn.
        room = 3 * self._workers - sum(pending.is_sent for pending in self._pending.values())
        for key, pending in [item for item in self._pending.items() if not item[1].is_sent][: max(room, 0)]:
            protocol.enqueue(scans, pending.request, live.ALIVE_S, key)
            pending.is_sent = True

    def _check(self, redis: Redis) -> None:
        self._checked, scans = time.monotonic(), protocol.queue(redis, protocol.SCANS)
        self._workers = protocol.live_workers(scans)
        if self._workers:
            self._stalled_since, self._patience = float("inf"), live.LOST_WORKERS_S
            self._trouble.set(None)
        else:
            self._stall(_NO_WORKER)
        queued, gone = set(scans.get_job_ids()), []
        for key, pending in self._pending.items():
            job = Job.key_for(key)
            if pending.is_sent and not (redis.expire(job, live.ALIVE_S) if key in queued else redis.exists(job)):
                gone.append(key)
        # A job's reply is there before its key goes.
        for key in gone if not redis.exists(protocol.replies_key(self._id)) else ():
            self._retry(key)

    def _retry(self, key: str) -> None:
        pending = self._pending[key]
        pending.losses, pending.is_sent = pending.losses + 1, False
        if pending.losses >= live.JOB_ATTEMPTS:
            self._pending.pop(key).on_failure(f"no worker finished it in {pending.losses} attempts; see their logs")

    def _stall(self, cause: str) -> None:
        self._stalled_since = min(self._stalled_since, time.monotonic())
        if time.monotonic() - self._stalled_since > self._patience:
            raise StreamprocError(f"{cause}, then run this again. What was finished is saved.")
        self._trouble.set(f"{cause}. Waiting {self._patience:.0f} s.")

    def _handle(self, packed: object) -> None:
        try:
            reply = unpack(packed, protocol.ReadReply)
        except MalformedError:
            raise StreamprocError("A worker's reply cannot be read. Give every host the same release.") from None
        if pending := self._pending.pop(reply.job, None):
            if result := reply.survey if pending.request.stretch is None else reply.scan:
                pending.on_result(result)
            else:
                pending.on_failure(reply.failure or "a worker gave no result; see its log")
