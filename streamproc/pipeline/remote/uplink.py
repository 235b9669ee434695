"""A reader's end of Redis: it keeps each message, and sends it again, until the recorder has stored it."""

import threading
import time
from typing import TYPE_CHECKING, NamedTuple
from uuid import uuid4

from redis import Redis
from rq import Queue
from rq.job import Job

from streamproc import metrics
from streamproc.addresses import Address
from streamproc.events import QueueHealth
from streamproc.notices import Trouble
from streamproc.pipeline.live.backlog import Backlog
from streamproc.pipeline.live.messages import Pulse, Report
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.link import Link, RedisUnusableError
from streamproc.pipeline.remote.wire import MalformedError, unpack
from streamproc.settings import live

if TYPE_CHECKING:
    from streamproc.pipeline.live.recorder import Recorder

_NEVER = float("-inf")


class _Sending(NamedTuple):
    due: float = _NEVER
    attempts: int = 0


class Uplink:
    def __init__(self, address: Address, recorder: "Recorder | None") -> None:
        """The `recorder` of this same program, if any, decides for itself whenever no worker can."""
        self.link, self._recorder = Link(address, "reader"), recorder
        self.link.check_login()
        self.backlog: Backlog[_Sending] = Backlog("queue")
        self.trouble = Trouble("The workers and the recorder are there.")
        self._id, self._news = uuid4().hex, threading.Event()
        self._probed = self._noted = _NEVER
        self._has_workers = self._has_recorder = False

    def send(self, message: Report | Pulse) -> None:
        if self._recorder and isinstance(message, Pulse):
            self._recorder.take(message)
        else:
            self.backlog.add(message, _Sending())
            self._news.set()

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._news.clear()
            if self._round():
                self._news.wait(live.STORE_S)
            else:
                (self._news if self._recorder else stop).wait(live.REDIS_RETRY_S)
        deadline = time.monotonic() + live.CLOSING_S
        while not self._recorder and self.backlog.held() and time.monotonic() < deadline:
            self._round()
            time.sleep(live.TICK_S)
        self._decide_here()
        self.link.close()

    def _round(self) -> bool:
        """False if Redis is away."""
        if self.link.trouble.message:
            self._decide_here()
        try:
            with self.link.using() as redis:
                if time.monotonic() - self._probed >= live.HEARTBEAT_S:
                    self._probe(redis)
                self._take_receipts(redis)
                self._send_due(redis)
        except RedisUnusableError:
            self._probed = _NEVER
            self._start_afresh()
            self._note(QueueHealth(time.time(), reachable=False))
            self._decide_here()
            return False
        return True

    def _probe(self, redis: Redis) -> None:
        self._probed = time.monotonic()
        queues = {name: protocol.queue(redis, name) for name in protocol.JOB_NAMES}
        workers = {name: protocol.live_workers(queue) for name, queue in queues.items()}
        depths = {name: queue.count for name, queue in queues.items()}
        for name in queues:
            metrics.WORKERS.labels(name).set(workers[name])
            metrics.QUEUE_DEPTH.labels(name).set(depths[name])
        owner, failed = redis.mget(protocol.RECORDER, protocol.FAILED)
        self._has_workers = workers[protocol.CROPS] > 0
        self._has_recorder = owner == self._recorder.id.encode() if self._recorder else owner is not None
        self._note(QueueHealth(time.time(), True, workers[protocol.CROPS], sum(depths.values()), int(failed or 0)))
        self.trouble.set(self._problem())
        if self.trouble.message:
            self._start_afresh()

    def _problem(self) -> str | None:
        meanwhile = "this program decides by itself" if self._recorder else "appearances wait in memory"
        if not self._has_workers:
            return f"No worker is alive. Start `streamproc-worker --redis URL`; until then, {meanwhile}."
        if not self._has_recorder and not self._recorder:
            return f"Nothing records. Run `streamproc watch --redis URL` where the library is; until then, {meanwhile}."
        return None

    def _note(self, health: QueueHealth) -> None:
        if self._recorder and time.monotonic() - self._noted >= live.IDLE_STATUS_S:
            self._recorder.keeper.queue_health, self._noted = health, time.monotonic()

    def _take_receipts(self, redis: Redis) -> None:
        for receipt in redis.lpop(protocol.replies_key(self._id), 10 * live.MOST_QUEUED) or ():
            try:
                self.backlog.settle(*unpack(receipt, tuple[str, int]))
            except MalformedError:
                metrics.LOST.labels("malformed").inc()

    def _send_due(self, redis: Redis) -> None:
        now = time.monotonic()
        due = [held for held in self.backlog.held() if now >= held.note.due]
        if not due:
            return
        crops = protocol.queue(redis, protocol.CROPS)
        queued = set(crops.get_job_ids())
        room = live.MOST_QUEUED - max(len(queued), redis.llen(protocol.INBOX)) if self._has_recorder else 0
        # What is new comes first: its person may still be there.
        for held in sorted(due, key=lambda held: held.note.attempts):
            message, attempts = held.message, held.note.attempts
            can_send = room > 0 and (self._has_workers or isinstance(message, Pulse))
            if self._recorder and (attempts or not can_send):
                self._hand_over(message)
            elif self._job_id(message, message.revision) in queued:
                held.note = held.note._replace(due=now + live.RESEND_S[0])
            elif can_send:
                self._put(redis, crops, message)
                pause = min(live.RESEND_S[0] * 2 ** min(attempts, 10), live.RESEND_S[1])
                held.note, room = (
                    _Sending(now + (live.OWN_PATIENCE_S if self._recorder else pause), attempts + 1),
                    room - 1,
                )

    def _put(self, redis: Redis, crops: Queue, message: Report | Pulse) -> None:
        envelope = protocol.Envelope(self._id, message)
        if isinstance(message, Pulse):
            protocol.push(redis, protocol.INBOX, envelope)
        else:
            # Workers that are behind need not do the revision before this one.
            redis.delete(Job.key_for(self._job_id(message, message.revision - 1)))
            protocol.enqueue(crops, envelope, live.EXPIRY_S, self._job_id(message, message.revision))

    def _job_id(self, message: Report | Pulse, revision: int) -> str:
        return f"{self._id}-{message.key}-{revision}"

    def _start_afresh(self) -> None:
        """What was sent may be gone with Redis, or with the recorder."""
        for held in self.backlog.held():
            held.note = _Sending()

    def _decide_here(self) -> None:
        for held in self.backlog.held():
            self._hand_over(held.message)

    def _hand_over(self, message: Report | Pulse) -> None:
        if self._recorder:
            self._recorder.take(message)
            self.backlog.settle(message.key, message.revision)
