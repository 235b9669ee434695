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
        # A job that a worker has taken is in no queue. Other programs' jobs may be here too.
        jobs = redis.scan_iter(f"{Job.redis_job_namespace_prefix}*", _type="hash")
        found += [key for key in jobs if redis.hget(key, "origin") == crops.name.encode()]
        return int(redis.delete(protocol.INBOX, crops.key, *found))
