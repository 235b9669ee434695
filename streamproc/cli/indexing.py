"""`index` and `enroll`."""

import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from streamproc.cli.options import (
    Data,
    DetectorOption,
    FeaturesOption,
    Jobs,
    MethodOption,
    Models,
    Name,
    Paths,
    SimilarityOption,
    ViewsOption,
    library_for,
)
from streamproc.cli.people import print_people
from streamproc.cli.progress import progress_display
from streamproc.cli.terminal import say, say_problems
from streamproc.timecode import timecode
from streamproc.types import EnrollReport, IndexReport
from streamproc.wording import counted


def index(
    context: typer.Context,
    paths: Paths,
    people: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Enrol DIR/<name>/* and DIR/<name>.jpg first.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Leave out a name, path or glob. May be repeated.")
    ] = None,
    redis: Annotated[str | None, typer.Option(metavar="URL", help="Scan on the workers of this Redis.")] = None,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    detector: DetectorOption = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Find the faces in videos, photos and folders.

    What is unchanged is skipped, and an interrupted run goes on where it stopped.
    """
    library, started = (
        library_for(context, data, models, method, features, similarity, views, detector),
        time.monotonic(),
    )
    try:
        with progress_display() as show:
            report = library.index(
                *paths, people=people, exclude=exclude or (), jobs=jobs, on_progress=show, redis=redis
            )
    except KeyboardInterrupt:
        say("Stopped. What was finished is saved: run the same command to go on.")
        raise
    _say_enrolment(report.enrolment)
    say_problems("Problem with", report.problems)
    say(_summary(report, time.monotonic() - started))
    print_people(report.people, report.unknown)
    say(*library.shortfall())
    if report.problems or report.enrolment.refused:
        raise typer.Exit(1)


def enroll(
    context: typer.Context,
    name: Name,
    paths: Paths,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    detector: DetectorOption = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Learn a person from photos, clips or folders.

    Footage that is indexed already gets the name at once.
    """
    library = library_for(context, data, models, method, features, similarity, views, detector)
    report = library.enroll(name, *paths, jobs=jobs)
    _say_enrolment(report)
    if report.unchanged:
        say(f"{counted(report.unchanged, 'file')} enrolled already.")
    if report.enrolled or report.unchanged:
        say(f"{name} has {counted(library.person(name).appearances, 'appearance')} in the library.")
    say(*library.shortfall())
    if report.refused:
        raise typer.Exit(1)


def _say_enrolment(report: EnrollReport) -> None:
    files = Counter(name for name, _ in report.enrolled)
    if len(files) > 1:
        say(f"Enrolled {len(files):,} people from {counted(files.total(), 'file')}.")
    else:
        say(*(f"Enrolled {name} from {counted(count, 'file')}." for name, count in files.items()))
    say_problems("Refused", report.refused)
    say(*report.notes)


def _summary(report: IndexReport, elapsed: float) -> str:
    if not (report.indexed or report.unchanged or report.moved or report.problems):
        return "No videos or photos were found there."
    text = f"Indexed {counted(report.indexed, 'file')} in {elapsed:.1f} s"
    if report.video_seconds:
        text += f" ({timecode(report.video_seconds)} of video, {report.video_seconds / elapsed:.1f}x real time)"
    rest = ((report.unchanged, "unchanged"), (report.moved, "moved or copied"), (len(report.problems), "with problems"))
    return text + "".join(f"; {count:,} {what}" for count, what in rest if count) + "."
