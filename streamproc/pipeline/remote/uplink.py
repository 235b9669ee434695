"""A reader's end of Redis: it keeps each message, and sends it again, until the recorder has stored it."""

import threading
import time
from typing import TYPE_CHECKING
from uuid import uuid4

from redis import Redis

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


class Uplink:
    def __init__(self, address: Address, recorder: "Recorder | None") -> None:
        """The `recorder` of this same program, if any, decides for itself whenever no worker can."""
        self.link, self._recorder = Link(address, "reader"), recorder
        self.link.check_login()
        self.backlog: Backlog[float] = Backlog("queue")
        """With the time at which each was last sent."""
        self.trouble = Trouble("The workers and the recorder are there.")
        self._id, self._news = uuid4().hex, threading.Event()
        self._probed = self._noted = _NEVER
        self._has_workers = self._has_recorder = False

    def send(self, message: Report | Pulse) -> None:
        if self._recorder and isinstance(message, Pulse):
            self._recorder.take(message)
        else:
            self.backlog.add(message, _NEVER)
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
        self._has_recorder = owner == self._recorder.library_id.encode() if self._recorder else owner is not None
        self._note(QueueHealth(time.time(), True, workers[protocol.CROPS], sum(depths.values()), int(failed or 0)))
        self.trouble.set(self._problem())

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
        due = [held for held in self.backlog.held() if now - held.note >= live.RESEND_S]
        if not due:
            return
        crops = protocol.queue(redis, protocol.CROPS)
        room = live.MOST_QUEUED - max(crops.count, redis.llen(protocol.INBOX)) if self._has_recorder else 0
        # What is new comes first: its person may still be there.
        for held in sorted(due, key=lambda held: held.note):
            envelope = protocol.Envelope(self._id, held.message)
            if room > 0 and isinstance(held.message, Pulse):
                protocol.push(redis, protocol.INBOX, envelope)
            elif room > 0 and self._has_workers:
                protocol.enqueue(crops, envelope, live.EXPIRY_S)
            else:
                self._hand_over(held.message)
                continue
            held.note, room = now, room - 1

    def _decide_here(self) -> None:
        for held in self.backlog.held():
            self._hand_over(held.message)

    def _hand_over(self, message: Report | Pulse) -> None:
        if self._recorder:
            self._recorder.take(message)
            self.backlog.settle(message.key, message.revision)
