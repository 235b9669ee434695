"""The cameras' job: decide whose face a visit's crops show, by the gallery that the recorder offers."""

import hashlib

from msgspec.structs import replace
from redis import Redis

from streamproc import metrics
from streamproc.pipeline import jobs
from streamproc.pipeline.live.messages import Report, Verdict
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.wire import MalformedError, unpack


class CropJobs:
    def __init__(self) -> None:
        self._known: tuple[bytes, str, jobs.Judge] | None = None
        """The latest gallery's hash and basis, and itself."""

    def __call__(self, redis: Redis, _job: str, argument: object) -> str:
        envelope = unpack(argument, protocol.Envelope)
        if not isinstance(envelope.message, Report):
            raise MalformedError("it holds no crops")
        verdict = None
        try:
            if known := self._current(redis):
                with metrics.STAGE_SECONDS.labels("recognise").time():
                    verdict = Verdict(jobs.recognise(known[2], envelope.message.track.crops), known[1])
        finally:
            # Without a verdict, as between two galleries or after a failure, the recorder decides.
            protocol.push(redis, protocol.INBOX, replace(envelope, verdict=verdict))
        return "done"

    def drop_outdated(self, redis: Redis) -> None:
        """An old gallery may hold someone who is forgotten."""
        if (known := self._known) and redis.get(protocol.GALLERY) != known[0]:
            self._known = None

    def _current(self, redis: Redis) -> tuple[bytes, str, jobs.Judge] | None:
        digest, known = redis.get(protocol.GALLERY), self._known
        if known and known[0] == digest:
            return known
        content = redis.get(protocol.gallery_key(digest)) if isinstance(digest, bytes) else None
        if not isinstance(content, bytes) or (found := hashlib.sha256(content).digest()) != digest:
            return None
        published = unpack(content, protocol.Published)
        self._known = known = found, published.basis, jobs.Judge.of(published.gallery)
        return known
