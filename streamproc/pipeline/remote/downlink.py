"""The recorder's end of Redis: it offers the gallery to the workers, and takes in what they and the readers send."""

import hashlib
import threading
import time
from collections import deque
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from redis import Redis

from streamproc import metrics
from streamproc.addresses import Address
from streamproc.errors import StreamprocError
from streamproc.notices import Trouble
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.link import Link, RedisUnusableError
from streamproc.pipeline.remote.wire import MalformedError, pack, unpack
from streamproc.settings import live

if TYPE_CHECKING:
    from streamproc.pipeline.live.recorder import Recorder

_TAKEN = (
    "Another `watch` records from this Redis. To feed its library, add --reader-only; to keep a library of your own, "
    "use another database, such as redis://host/1."
)


class Downlink:
    def __init__(self, address: Address, recorder: "Recorder") -> None:
        self._link, self._recorder = Link(address), recorder
        self._receipts: deque[protocol.Envelope] = deque(maxlen=10 * live.MOST_QUEUED)
        self._trouble = Trouble("This library records from Redis again.")
        self._offered: tuple[str, bytes, bytes] | None = None
        """The gallery's basis, its hash and its content."""
        self._renewed = float("-inf")
        self._link.check_login()
        # Two recorders would each get a part of the appearances.
        with suppress(RedisUnusableError), self._link.using() as redis:
            # The claim of one that was killed lasts a few seconds more.
            deadline = time.monotonic() + live.ALIVE_S + live.HEARTBEAT_S
            while not self._renew(redis):
                if time.monotonic() > deadline:
                    raise StreamprocError(_TAKEN)
                time.sleep(live.STORE_S)

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                with self._link.using() as redis:
                    self._round(redis, stop)
            except RedisUnusableError:
                self._renewed = float("-inf")
                stop.wait(live.REDIS_RETRY_S)
        with suppress(RedisUnusableError), self._link.using() as redis:
            if self._offered and not self._trouble.message:
                redis.delete(protocol.RECORDER, protocol.GALLERY, protocol.gallery_key(self._offered[1]))
        self._link.close()

    def _round(self, redis: Redis, stop: threading.Event) -> None:
        is_stale = not self._offered or self._offered[0] != self._recorder.standing.basis
        if is_stale or time.monotonic() - self._renewed >= live.HEARTBEAT_S:
            self._trouble.set(None if self._renew(redis) else _TAKEN)
        if self._trouble.message:
            stop.wait(live.HEARTBEAT_S)
            return
        while self._receipts:
            stored = self._receipts.popleft()
            protocol.push(redis, protocol.replies_key(stored.sender), (stored.message.key, stored.message.revision))
        if popped := redis.blpop([protocol.INBOX], live.STORE_S):
            try:
                envelope = unpack(popped[1], protocol.Envelope)
            except MalformedError:
                metrics.LOST.labels("malformed").inc()
            else:
                self._recorder.take(envelope.message, envelope.verdict, partial(self._receipts.append, envelope))

    def _renew(self, redis: Redis) -> bool:
        """False if another recorder has taken this Redis."""
        self._renewed = time.monotonic()
        redis.set(protocol.RECORDER, self._recorder.id, nx=True, ex=live.ALIVE_S)
        if redis.get(protocol.RECORDER) != self._recorder.id.encode():
            return False
        digest, content = self._current_gallery(redis)
        if not redis.expire(protocol.gallery_key(digest), live.EXPIRY_S):
            redis.set(protocol.gallery_key(digest), content, ex=live.EXPIRY_S)
        redis.set(protocol.GALLERY, digest, ex=live.EXPIRY_S)
        redis.expire(protocol.RECORDER, live.ALIVE_S)
        return True

    def _current_gallery(self, redis: Redis) -> tuple[bytes, bytes]:
        standing = self._recorder.standing
        if not self._offered or self._offered[0] != standing.basis:
            # The old one may hold someone who is forgotten.
            if self._offered:
                redis.delete(protocol.gallery_key(self._offered[1]))
            content = pack(protocol.Published(standing.basis, standing.gallery))
            self._offered = standing.basis, hashlib.sha256(content).digest(), content
        return self._offered[1:]
