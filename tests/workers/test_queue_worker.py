import subprocess
import sys

from redis import Redis
from rq import Callback, Queue

from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.wire import pack
from tests.programs import redis_server
from tests.running import Worker


class Trap:
    """Unpickling it makes a folder."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.mkdir, ()


def test_malformed_and_foreign_jobs_are_refused_and_counted_and_the_worker_lives_on(library, home, tmp_path):
    trap = tmp_path / "was-run"
    with redis_server() as server, Worker(server.url, "--media", home) as worker:
        redis = Redis.from_url(server.url)
        for name, function in protocol.JOB_NAMES.items():
            queue = protocol.queue(redis, name)
            queue.enqueue("os.mkdir", str(trap))
            Queue(queue.name, redis).enqueue(function, Trap(trap))
            queue.enqueue(function, b"\xc1 not MessagePack", on_failure=Callback("os.abort"))
            queue.enqueue(function, pack({"sender": 1}))
            queue.enqueue(function)
            redis.hset("rq:job:odd" + name, mapping={"data": "x", "status": "odd", "created_at": "then"})
            redis.set("rq:job:text" + name, "x")
            redis.rpush(queue.key, "odd" + name, "text" + name, b"\xff", "expired")
        worker.until(lambda: worker.metric("jobs_total", outcome="refused") == 16)
        assert library.index(home / "videos" / "stills", redis=server.url).indexed == 1
        assert worker.stop() == 0
        assert (redis.keys("rq:job:*"), redis.get(protocol.FAILED)) == ([], b"16")
        assert protocol.live_workers(queue) == 0
    assert not trap.exists()


def test_a_worker_needs_redis_and_real_folders(tmp_path):
    for arguments, message in (
        ([], "--redis"),
        (["--redis", "redis://host", "--media", tmp_path / "no"], "not a folder"),
    ):
        done = subprocess.run([sys.executable, "-m", "workers", *arguments], capture_output=True, text=True)
        assert (done.returncode, message in done.stderr) == (2, True)
