"""Running whole processes, measuring them, and printing figures beside their targets."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from sample.model_copies import SHARED

DATA, TOOLS = SHARED / "data", SHARED / "tools"
STREAMPROC = [sys.executable, "-m", "streamproc"]
_DECODE = """
import av, sys
for path in sys.argv[2:]:
    with av.open(path) as container:
        decoder = container.streams.video[0].codec_context
        decoder.thread_count, decoder.skip_frame = 1, sys.argv[1]
        for _ in container.decode(video=0):
            pass
"""


class Run(NamedTuple):
    output: str
    wall: float
    cpu: float
    peak_bytes: int
    """The resident memory of all its processes together, if it was watched."""


def measure(
    *command: object, watch_memory: bool = False, may_refuse: bool = False, may_miss_files: bool = False
) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        before, started, peak = os.times(), time.perf_counter(), 0
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=messages)
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(p.memory_info().rss for p in (parent, *parent.children(recursive=True))))
            time.sleep(0.05)
        status = process.wait()
        wall, after = time.perf_counter() - started, os.times()
        output.seek(0), messages.seek(0)
        text = messages.read()
        refused = may_refuse and "Refused" in text and "Problem" not in text
        if status and not refused and not (may_miss_files and "Problem with /videos/" in text):
            sys.exit(f"{command} failed:\n{text}")
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Run(output.read(), wall, cpu, peak)


def index_and_find(library: Path, *arguments: object, may_refuse: bool = False) -> Run:
    """The same job as `baseline`, from a new library to JSON."""
    index = measure(*STREAMPROC, "index", *arguments, "--data", library, may_refuse=may_refuse)
    find = measure(*STREAMPROC, "find", "--json", "--data", library)
    return Run(find.output, index.wall + find.wall, index.cpu + find.cpu, 0)


def baseline(people: Path, *videos: Path) -> Run:
    return measure(sys.executable, TOOLS / "baseline.py", people, *videos)


def decode_only(skipped: str, *videos: Path) -> Run:
    """On one thread, which costs least. `skipped` is the decoder's `skip_frame`."""
    return measure(sys.executable, "-c", _DECODE, skipped, *videos)


def named(run: Run) -> list[dict]:
    return [appearance for appearance in json.loads(run.output) if appearance["person"]]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


missed: list[str] = []


def report(
    measure_name: str,
    ours: float,
    theirs: float | None = None,
    least: float | None = None,
    most: float | None = None,
) -> None:
    target = f">= {least:g}" if least is not None else f"<= {most:g}" if most is not None else ""
    met = (least is None or ours >= least) and (most is None or ours <= most)
    if not met:
        missed.append(measure_name)
    other = "" if theirs is None else f"{theirs:.3g}"
    row(measure_name, f"{ours:.3g}" if abs(ours) < 1000 else f"{ours:.0f}", other, target, "" if met else "MISSED")


def report_speed(title: str, ours: Run, theirs: Run, least: float) -> None:
    for clock in ("cpu", "wall"):
        our_time, their_time = getattr(ours, clock), getattr(theirs, clock)
        report(f"{title}: {clock} seconds", our_time, their_time)
        report(f"{title}: the baseline's {clock} time over ours", their_time / our_time, least=least)


def row(measure_name: str, ours: str, theirs: str, target: str, verdict: str = "") -> None:
    print(f"{measure_name:<62}{ours:>10}{theirs:>10}  {target:<9}{verdict}".rstrip(), flush=True)
