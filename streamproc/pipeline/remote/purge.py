"""Erasing the faces that wait in Redis. Readers and the recorder send again what is still wanted."""

from contextlib import closing

from rq.job import Job

from streamproc.addresses import Address
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.link import Link


def purge(address: Address) -> int:
    """Counts the keys that went. Raises `StreamprocError` if Redis cannot be reached."""
    with closing(Link(address)) as link, link.using() as redis:
        crops = protocol.queue(redis, protocol.CROPS)
        patterns = protocol.gallery_key(b""), protocol.replies_key("")
        found = [key for pattern in patterns for key in redis.scan_iter(f"{pattern}*")]
        return int(redis.delete(protocol.INBOX, *found, *map(Job.key_for, crops.get_job_ids()), crops.key))
