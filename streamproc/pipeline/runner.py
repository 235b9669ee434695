"""Handing a file's jobs to whatever runs them: processes on this machine, or workers through Redis."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol, TypeVar

from streamproc import settings
from streamproc.media.discovery import MediaFile
from streamproc.pipeline import jobs
from streamproc.pipeline.time_limit import time_limit

Result = TypeVar("Result")


class Runner(Protocol):
    """Handlers run in the caller's thread, while it waits."""

    def submit(
        self,
        job: Callable[..., Result],
        arguments: tuple[object, ...],
        timeout: float,
        on_result: Callable[[Result], None],
        on_failure: Callable[[str], None],
    ) -> None: ...

    def wait_for_room(self) -> None:
        """Handle results until few jobs are queued: enough that no process has to wait."""

    def wait_for_all(self) -> None: ...


def scan_file(
    runner: Runner,
    file: MediaFile,
    choose: Callable[[jobs.Survey], Iterable[int]],
    on_scan: Callable[[int, jobs.Scan | str], None],
    on_unreadable: Callable[[str], None],
) -> None:
    """Survey the file, then scan the stretches whose numbers `choose` gives. A failed scan is told as its cause."""

    def surveyed(survey: jobs.Survey) -> None:
        for number in choose(survey):
            stretch, on_end = survey.layout.stretches[number], partial(on_scan, number)
            limit = time_limit(seconds=min(survey.layout.length_of(stretch), settings.MAX_SEEKABLE_S))
            runner.submit(jobs.scan, (file.path, stretch), limit, on_end, on_end)

    runner.wait_for_room()
    runner.submit(jobs.survey, (file.path,), time_limit(size=file.size), surveyed, on_unreadable)
