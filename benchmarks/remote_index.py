"""`index` through Redis, with each worker pinned to one core."""

import json
from contextlib import ExitStack

from benchmarks.cameras import enrolled
from benchmarks.harness import Run, index_and_find, report, scratch
from benchmarks.scenes import composed
from tests.programs import redis_server
from tests.running import Worker


def run(seed: int) -> None:
    scenes = composed(seed)
    videos, wall = scenes / "videos", {}
    with scratch() as work, redis_server() as redis:
        local = index_and_find(enrolled(work / "local", scenes / "people"), videos)
        report("index in-process, 2 jobs: wall seconds", local.wall)
        for count in (1, 2):
            with ExitStack() as stack:
                for core in range(count):
                    stack.enter_context(Worker(redis.url, "--media", videos, prefix=["taskset", "-c", core]))
                remote = index_and_find(enrolled(work / str(count), scenes / "people"), videos, "--redis", redis.url)
            report(f"index through Redis, {count} worker(s): wall seconds", wall.setdefault(count, remote.wall))
            report("  appearances that differ from in-process", len(_comparable(remote) ^ _comparable(local)), most=0)
    report("2 workers over 1", wall[1] / wall[2], least=1.7)


def _comparable(found: Run) -> set[str]:
    """Ids, and so paths and groups' numbers, depend on which stretch ended first."""
    rows = json.loads(found.output)
    return {json.dumps(row | {"id": 0, "group": 0, "key_frame": row["key_frame"] | {"path": 0}}) for row in rows}
