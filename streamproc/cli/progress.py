"""Showing how far `index` has come: a live bar on a terminal, a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from streamproc.cli.terminal import say
from streamproc.types import Progress

_LOG_INTERVAL_S = 10


@contextmanager
def progress_display() -> Iterator[Callable[[Progress], None]]:
    from rich import progress as rich
    from rich.console import Console

    live = sys.stderr.isatty()
    columns = rich.SpinnerColumn(), rich.BarColumn(20), rich.TextColumn("{task.description}")
    with rich.Progress(*columns, console=Console(stderr=True), transient=True, disable=not live) as bar:
        task = bar.add_task("Looking at the files", total=None)
        started: float | None = None
        logged = float("-inf")

        def show(progress: Progress) -> None:
            nonlocal started, logged
            now = time.monotonic()
            started = started or now
            text = describe(progress, now - started)
            bar.update(task, description=text, completed=progress.bytes_done, total=progress.bytes_total)
            if not live and progress.bytes_done and now - logged >= _LOG_INTERVAL_S:
                logged = now
                say(text)

        yield show


def describe(progress: Progress, elapsed: float) -> str:
    files = f"{progress.files_done:,} of {progress.files_total:,} files"
    if not progress.bytes_done or not elapsed:
        return files
    share = min(1.0, progress.bytes_done / progress.bytes_total)
    if progress.video_seconds:
        rate = f"{progress.video_seconds / elapsed:.1f}x real time"
    else:
        rate = f"{progress.files_done / elapsed:.1f} files/s"
    return f"{share:.0%}, {files}, {rate}, {timedelta(seconds=round(elapsed / share - elapsed))} left"
