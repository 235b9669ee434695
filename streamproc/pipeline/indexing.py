"""Indexing: find what is new, scan it stretch by stretch on every core, and record the tracks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from streamproc.library import grouping, sources
from streamproc.library.database import Database
from streamproc.library.sources import Source
from streamproc.media.discovery import MediaFile
from streamproc.media.stretches import Layout
from streamproc.pipeline import jobs
from streamproc.pipeline.changes import Reconciler
from streamproc.pipeline.recording import Recorder
from streamproc.pipeline.runner import Runner, scan_file
from streamproc.types import IndexReport, Problem, Progress


@dataclass
class _Task:
    """A source that needs scanning, and the files that hold it."""

    source: Source
    files: list[MediaFile] = field(default_factory=list)
    layout: Layout = field(default_factory=lambda: Layout(0.0, None))
    scans_left: int = 0
    failures: list[str] = field(default_factory=list)


class Indexer:
    def __init__(self, db: Database, runner: Runner, on_progress: Callable[[Progress], None]) -> None:
        self._db, self._runner, self._on_progress = db, runner, on_progress
        self._reconciler, self._recorder = Reconciler(db), Recorder(db)
        self._report, self._progress = IndexReport(), Progress()

    def run(self, found: Iterable[MediaFile | Problem]) -> IndexReport:
        tasks = self._tasks(found)
        # Only now, since a file's old content may have turned up under another name.
        with self._db.writing():
            self._reconciler.drop_deleted_copies()
            dropped = sources.drop_unlinked(self._db)
        self._progress.files_total = sum(len(task.files) for task in tasks)
        self._progress.bytes_total = sum(task.files[0].size for task in tasks)
        for task in tasks:
            self._survey(task)
        self._runner.wait_for_all()
        # Only a source that has a checksum has been scanned before.
        if dropped or self._reconciler.relinked or any(task.source.checksum for task in tasks):
            self._recorder.lend_anew(self._reconciler.relinked)
        grouping.catch_up(self._db)
        if tasks or dropped:
            self._db.tidy()
        self._report.video_seconds = self._progress.video_seconds
        self._report.problems.sort()
        return self._report

    def _tasks(self, found: Iterable[MediaFile | Problem]) -> list[_Task]:
        tasks: dict[int, _Task] = {}
        for file in found:
            if isinstance(file, Problem):
                self._report.problems.append(file)
                continue
            try:
                source, change = self._reconciler.reconcile(file)
            except OSError as error:
                self._report.problems.append(Problem.of(file.path, error))
                continue
            if not source.is_current:
                tasks.setdefault(source.id, _Task(source)).files.append(file)
            elif change == "path":
                self._report.moved += 1
            else:
                self._report.unchanged += 1
        return list(tasks.values())

    def _survey(self, task: _Task) -> None:
        def on_failure(cause: str) -> None:
            self._progress.bytes_total -= file.size
            self._close(task, cause)

        file = task.files[0]
        self._on_progress(self._progress)
        scan_file(self._runner, file, partial(self._begin, task), partial(self._scanned, task), on_failure)

    def _begin(self, task: _Task, survey: jobs.Survey) -> list[int]:
        remaining = self._recorder.begin(task.source, survey)
        task.layout, task.scans_left = survey.layout, len(remaining)
        # What an interrupted run has done would flatter the rate.
        self._progress.bytes_total -= task.files[0].size - sum(_bytes(task, number) for number in remaining)
        if not remaining:
            self._finish(task)
        return remaining

    def _scanned(self, task: _Task, number: int, outcome: jobs.Scan | str) -> None:
        if isinstance(outcome, str):
            task.failures.append(outcome)
        else:
            self._recorder.store(task.source, number, outcome)
            self._progress.video_seconds += outcome.seconds
        self._progress.bytes_done += _bytes(task, number)
        task.scans_left -= 1
        if task.scans_left:
            self._on_progress(self._progress)
        else:
            self._finish(task)

    def _finish(self, task: _Task) -> None:
        damage = self._recorder.finish(task.source, task.layout)
        if task.failures:
            self._close(task, task.failures[0])
        else:
            self._report.indexed += len(task.files)
            self._close(task, _describe_damage(damage))

    def _close(self, task: _Task, cause: str | None) -> None:
        if cause := self._reconciler.changed_meanwhile(task.source, task.files[0]) or cause:
            self._report.problems += [Problem(file.path, cause) for file in task.files]
        self._progress.files_done += len(task.files)
        self._on_progress(self._progress)


def _describe_damage(damage: list[str]) -> str | None:
    if not damage:
        return None
    more = f" (and in {len(damage) - 1} earlier stretch(es))" if damage[1:] else ""
    return f"{damage[-1]}{more}; whatever could be read was indexed"


def _bytes(task: _Task, number: int) -> float:
    layout = task.layout
    share = layout.length_of(layout.stretches[number]) / layout.duration if layout.duration else 1.0
    return task.files[0].size * share
