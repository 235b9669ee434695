"""What is where in Redis. Whatever holds a face expires; docs/workers.md has the reasons."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from redis import Redis
from rq import Queue, SimpleWorker
from rq.worker_registration import clean_worker_registry

from streamproc.choice import DetectorName
from streamproc.media.stretches import Stretch
from streamproc.pipeline.jobs import Scan, Survey
from streamproc.pipeline.live.messages import Key, Pulse, Report, Verdict
from streamproc.pipeline.remote.wire import RqSerializer, check_track, pack
from streamproc.recognition.gallery import Gallery
from streamproc.settings import live

CROPS, SCANS = "crops", "scans"
"""Two queues, so that an archive never stands before a camera."""
JOB_NAMES = {CROPS: "streamproc.recognise", SCANS: "streamproc.read"}
"""The one function that each queue's jobs may name."""

PREFIX = "streamproc:"
RECORDER = f"{PREFIX}recorder"
"""The id of the program that records."""
GALLERY = f"{PREFIX}gallery"
"""The hash of the current gallery, whose content is under `gallery_key`."""
INBOX = f"{PREFIX}inbox"
FAILED = f"{PREFIX}failed"


class Envelope(Struct, frozen=True):
    """From a reader to the recorder; a report goes by way of a worker, which adds the verdict."""

    sender: Key
    message: Report | Pulse
    verdict: Verdict | None = None


class Published(Struct, frozen=True):
    basis: str
    gallery: Gallery


class ReadRequest(Struct, frozen=True):
    sender: Key
    path: Path
    fingerprint: str
    """Shows that the worker sees the same file."""
    stretch: Stretch | None
    """None asks for the survey."""
    detector: DetectorName
    scan_version: int
    timeout: Annotated[float, Meta(gt=0, le=10**8)]


class ReadReply(Struct, frozen=True):
    job: str
    survey: Survey | None = None
    scan: Scan | None = None
    failure: str | None = None

    def __post_init__(self) -> None:
        for track in self.scan.tracks if self.scan else ():
            check_track(track)


def gallery_key(digest: bytes) -> str:
    return f"{GALLERY}:{digest.hex()}"


def replies_key(sender: str) -> str:
    return f"{PREFIX}replies:{sender}"


def queue(redis: Redis, name: str) -> Queue:
    return Queue(f"streamproc-{name}", redis, serializer=RqSerializer)


def enqueue(onto: Queue, request: Envelope | ReadRequest, ttl: int, job_id: str | None = None) -> None:
    name = JOB_NAMES[onto.name.removeprefix("streamproc-")]
    # Without a description, RQ would store the arguments again as one.
    onto.enqueue_call(name, [pack(request)], description=name, ttl=ttl, job_id=job_id)


def push(redis: Redis, key: str, value: object) -> None:
    with redis.pipeline() as steps:
        steps.rpush(key, pack(value))
        steps.expire(key, live.EXPIRY_S)
        steps.execute()


def live_workers(of: Queue) -> int:
    clean_worker_registry(of)
    return SimpleWorker.count(queue=of)
