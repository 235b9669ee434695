"""Taking jobs from one RQ queue, safely.

RQ's own loop imports whatever function, callback or webhook a job names, leaves a dead worker's job
for many minutes, and exits when Redis restarts. So this keeps RQ's queues, jobs and register of
workers, and runs one known function on each job's argument.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from redis import Redis, RedisError, ResponseError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.worker_registration import register, unregister

from streamproc import metrics
from streamproc.errors import StreamprocError
from streamproc.notices import log
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.link import Link, RedisUnusableError
from streamproc.pipeline.remote.wire import MalformedError, RqSerializer
from streamproc.settings import live

Handler = Callable[[Redis, str, object], str]
"""Takes the job's id and argument, sends its reply, and gives its outcome. Raises `MalformedError`."""


class QueueWorker:
    def __init__(self, link: Link, name: str, handle: Handler) -> None:
        self._link, self._name, self._handle = link, name, handle
        self._worker: SimpleWorker | None = None
        self._job: Job | None = None
        for outcome in ("done", "failed", "refused"):
            metrics.JOBS.labels(name, outcome)

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                with self._link.using() as redis:
                    self._work(redis)
            except RedisUnusableError:
                stop.wait(live.REDIS_RETRY_S)

    def beat(self, redis: Redis) -> None:
        """From another thread: show that this worker, and its job, are alive."""
        if not (worker := self._worker):
            self._worker = worker = SimpleWorker(protocol.queue(redis, self._name), serializer=RqSerializer)
            worker.birth_date = worker.last_heartbeat = datetime.now(UTC)
        with redis.pipeline() as steps:
            # All of it each time, since Redis may have restarted.
            steps.hset(worker.key, mapping=worker.serialize() | {"state": "busy" if self._job else "idle"})
            register(worker, steps)
            worker.heartbeat(live.ALIVE_S, steps)
            if job := self._job:
                steps.expire(job.key, live.ALIVE_S)
            # RQ notes each job that it hands out here. Senders watch their jobs themselves.
            steps.delete(worker.queues[0].intermediate_queue_key)
            steps.execute()

    def leave(self, redis: Redis) -> None:
        """A job that is still running goes back to its sender at once."""
        if self._worker:
            redis.delete(self._worker.key)
            unregister(self._worker)
        if job := self._job:
            redis.delete(job.key)

    def _work(self, redis: Redis) -> None:
        try:
            queue = protocol.queue(redis, self._name)
            taken = Queue.dequeue_any([queue], int(live.HEARTBEAT_S), redis, serializer=RqSerializer)
        except DequeueTimeout:
            return
        except Exception as error:
            # RQ marks the errors of reading one job.
            if isinstance(error, RedisError) and not (isinstance(error, ResponseError) and hasattr(error, "job_id")):
                raise
            redis.delete(f"{Job.redis_job_namespace_prefix}{getattr(error, 'job_id', '')}")
            self._count(redis, self._refused("it is not an RQ job"))
            return
        if taken:
            self._job = job = taken[0]
            try:
                self._count(redis, self._outcome(redis, job))
            finally:
                self._job = None
            redis.delete(job.key)

    def _outcome(self, redis: Redis, job: Job) -> str:
        try:
            return self._handle(redis, job.id, self._argument(job))
        except MalformedError as error:
            return self._refused(str(error))
        except (RedisError, StreamprocError):
            raise
        except Exception as error:
            log.warning("A job of the %s queue failed (%s: %s).", self._name, type(error).__name__, error)
            return "failed"

    def _argument(self, job: Job) -> object:
        with suppress(Exception):
            (argument,) = job.args
            if job.func_name == protocol.JOB_NAMES[self._name]:
                return argument
        raise MalformedError("it is not one of streamproc's")

    def _refused(self, cause: str) -> str:
        log.warning("Refused a job of the %s queue: %s.", self._name, cause)
        return "refused"

    def _count(self, redis: Redis, outcome: str) -> None:
        metrics.JOBS.labels(self._name, outcome).inc()
        if outcome != "done":
            redis.incr(protocol.FAILED)
            redis.expire(protocol.FAILED, live.FAILURES_KEPT_S)
