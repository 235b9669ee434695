"""Half an hour of 30 small RTSP streams through Redis, with a fault every minute. Does anything grow?"""

import signal
import statistics
import time
from contextlib import ExitStack
from itertools import cycle

from redis import Redis

from benchmarks.cameras import enrolled, processes_of
from benchmarks.harness import report, row, scratch
from sample.clips import Visit, encode, frames
from sample.portraits import eileen, grace
from streamproc import Library
from tests.cameras import RtspServer
from tests.programs import redis_server
from tests.running import Watcher, Worker
from tests.support import save_photo

CAMERAS, MINUTES, FAULT_S = 30, 30, 10
LEVEL = {"memory, MB": 0.03, "threads": 0.03, "file descriptors": 0.03, "Redis keys": 0.5}
"""By how much the last third's median may pass the middle third's. A few keys are jobs on their way."""


def run(_seed: int) -> None:
    with scratch() as work, ExitStack() as stack:
        save_photo(work / "people" / "Grace.jpg", grace().photo)
        library = enrolled(work / "library", work / "people")
        # Clips of unlike lengths, so that the visits drift apart.
        paths = {f"c{n}": _clip(work / f"{n % 5}.mp4", 22 + 2 * (n % 5)) for n in range(CAMERAS)}
        server, redis = stack.enter_context(RtspServer(work, paths=paths)), stack.enter_context(redis_server())
        workers = [stack.enter_context(Worker(redis.url)) for _ in range(2)]
        cameras = [f"{name}={server.url(name)}" for name in paths]
        reader = stack.enter_context(Watcher(*cameras, "--redis", redis.url, "--reader-only"))
        recorder = stack.enter_context(Watcher("--redis", redis.url, "--data", library))

        def replace_worker() -> None:
            workers[1] = stack.enter_context(Worker(redis.url))

        # The programs that are measured are never killed, since that would hide a leak.
        faults = cycle(
            [
                (server.kill, server.start),
                (redis.kill, redis.start),
                (
                    lambda: server.process.send_signal(signal.SIGSTOP),
                    lambda: server.process.send_signal(signal.SIGCONT),
                ),
                (lambda: workers[1].process.kill(), replace_worker),
            ]
        )
        samples, began = [], time.monotonic()
        for minute in range(1, MINUTES + 1):
            time.sleep(max(0, began + 60 * minute - 50 - time.monotonic()))
            fault, repair = next(faults)
            fault()
            time.sleep(FAULT_S)
            repair()
            time.sleep(max(0, began + 60 * minute - time.monotonic()))
            samples.append(_sample([reader, recorder, workers[0]], redis.url))
            row(f"minute {minute}: {', '.join(f'{value:.0f}' for value in samples[-1])}", "", "", "")
        _report(samples, reader, recorder, Library(library))


def _clip(path, seconds):
    visits = [Visit(grace().head, 2, 5, (0.3, 0.5), (0.5, 0.5), 0.6), Visit(eileen().head, 12, 15, height=0.6)]
    return path if path.exists() else encode(path, frames(visits, seconds, 10, (320, 180)), 10, prepare=_no_b_frames)


def _no_b_frames(stream) -> None:
    """As cameras do."""
    stream.codec_context.max_b_frames = 0


def _sample(programs, redis_url) -> list[float]:
    processes = [process for program in programs for process in processes_of(program)]
    with Redis.from_url(redis_url) as redis:
        keys = redis.dbsize()
    memory = sum(process.memory_info().rss for process in processes) / 1e6
    return [memory, sum(p.num_threads() for p in processes), sum(p.num_fds() for p in processes), keys]


def _report(samples, reader, recorder, library) -> None:
    third = len(samples) // 3
    for (name, growth), values in zip(LEVEL.items(), zip(*samples, strict=True), strict=True):
        first, middle, last = (statistics.median(values[n * third : (n + 1) * third]) for n in range(3))
        report(f"soak, {name}: first third", first)
        report("  middle third", middle)
        report("  last third", last, most=middle * (1 + growth))
    looks, dropped = reader.metric("camera_looks_total"), reader.metric("camera_dropped_looks_total")
    report("soak: % of looks dropped", 100 * dropped / (looks + dropped))
    report("  reconnects", reader.metric("camera_reconnects_total"))
    report("  reports lost", reader.metric("lost_total") + recorder.metric("lost_total"), most=0)
    assert (reader.stop(), recorder.stop()) == (0, 0)
    told, stored = {event["visit"] for event in recorder.events("started")}, [a.visit for a in library.find()]
    report("  appearances stored", len(stored))
    report("  stored twice", len(stored) - len(set(stored)), most=0)
    report("  announced, and not stored", len(told - set(stored)), most=0)
