"""What a camera costs, how many this machine holds, and how soon things come back after a fault."""

import signal
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from benchmarks.harness import STREAMPROC, baseline, measure, report, scratch
from benchmarks.scenes import composed
from streamproc import Library
from tests.cameras import Camera, RtspServer, scene
from tests.programs import redis_server, wait_for
from tests.running import Running, Watcher, Worker

DOOR_S = 120
CAPACITY_WARM_UP_S, CAPACITY_S = 8, 30


def enrolled(folder: Path, people: Path, *options: object) -> Path:
    """A new library that knows `people/<name>/*`."""
    (nothing := folder.with_name(f"{folder.name}-nothing")).mkdir()
    measure(*STREAMPROC, "index", nothing, "--people", people, "--data", folder, *options, may_refuse=True)
    return folder


def processes_of(program: Running) -> list[psutil.Process]:
    return [psutil.Process(program.process.pid), *program.children()]


def cpu_seconds(program: Running) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes_of(program))


def cost(seed: int) -> None:
    scenes = composed(seed)
    door = scenes / "videos" / "door.mp4"
    theirs = baseline(scenes / "people", door)
    with scratch() as work, RtspServer(work, paths={"door": door}) as server:
        library = enrolled(work / "library", scenes / "people")
        with Watcher(f"door={server.url()}", "--data", library) as watch:
            time.sleep(watch.sees("online")["time"] + DOOR_S - time.time())
            ours, stages = (
                cpu_seconds(watch),
                {s: watch.metric("stage_seconds_sum", stage=s) for s in ("decode", "track")},
            )
            memory = sum(process.memory_info().rss for process in processes_of(watch))
            names = len(watch.events("named"))
        report("door.mp4 over RTSP, start-up included: CPU seconds", ours, theirs.cpu)
        report("  ours over the baseline's", ours / theirs.cpu, most=1 / 3)
        for stage, seconds in stages.items():
            report(f"  of which {stage}", seconds)
        report("  names announced", names)
        report("  memory, MB", memory / 1e6)
        _capacity(server, library, round(0.5 * psutil.cpu_count() * DOOR_S / sum(stages.values())))


def _capacity(server: RtspServer, library: Path, guess: int) -> None:
    """All show the same stream, so their visitors and key frames come at once. The server shares the cores."""
    held, count = 0, guess
    while count > held:
        with Watcher(*(f"door{n}={server.url()}" for n in range(count)), "--data", library) as watch:
            watch.sees("online", count)
            time.sleep(CAPACITY_WARM_UP_S)
            before = _looks(watch)
            time.sleep(CAPACITY_S)
            taken, dropped = (after - earlier for after, earlier in zip(_looks(watch), before, strict=True))
            memory, lag = sum(p.memory_info().rss for p in processes_of(watch)), watch.metric("camera_lag_seconds")
        report(f"{count} such cameras: % of looks dropped", share := 100 * dropped / (taken + dropped))
        report("  mean lag at the end, s", lag / count)
        report("  memory, MB", memory / 1e6)
        held, count = (count, count) if share < 1 else (0, count - max(1, count // 8))
    report("cameras held with under 1% of looks dropped", held)


def _looks(watch: Watcher) -> tuple[float, float]:
    return watch.metric("camera_looks_total"), watch.metric("camera_dropped_looks_total")


def recovery(seed: int) -> None:
    with scratch() as work:
        _camera_recovery(work)
        _worker_recovery(work, composed(seed) / "videos" / "door.mp4")


def _camera_recovery(work: Path) -> None:
    server = RtspServer(work)
    with Camera(server.url(), scene("grace")), Watcher(f"door={server.url()}", "--data", work / "live") as watch:

        def come_back(fault: str, number: int, repair) -> None:
            watch.sees("offline", number)
            time.sleep(5)
            repair()
            repaired = time.time()
            watch.sees("online", number)
            report(f"a camera that {fault}: seconds from its return to pictures", time.time() - repaired, most=10)

        try:
            come_back("was down at the start", 1, server.start)
            server.kill()
            come_back("restarted", 2, server.start)
            server.process.send_signal(signal.SIGSTOP)
            come_back("froze", 3, lambda: server.process.send_signal(signal.SIGCONT))
        finally:
            server.kill()


def _worker_recovery(work: Path, video: Path) -> None:
    """The other worker has run out of stretches by the time that the dead one's is free."""
    with ExitStack() as stack:
        url = stack.enter_context(redis_server()).url
        victim, _ = (stack.enter_context(Worker(url, "--media", video.parent)) for _ in range(2))
        killed = []

        def kill_once(progress) -> None:
            if progress.video_seconds >= 70 and not killed:
                wait_for(lambda: any(child.status() == "running" for child in victim.children()))
                victim.process.kill()
                killed.append(time.monotonic())

        assert not Library(work / "archive").index(video, redis=url, on_progress=kill_once).problems
        report(
            "a worker killed in mid-scan: seconds until the whole file is done", time.monotonic() - killed[0], most=15
        )
