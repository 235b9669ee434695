"""`export`: highlights, clips, subtitles and sidecars."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from streamproc.cli.options import Data, Jobs, Models, Name, Since, Source, Until, library_for
from streamproc.cli.terminal import print_table, say, say_problems, short_path
from streamproc.errors import UsageError
from streamproc.exports import ExportReport, Moment
from streamproc.settings import export as settings
from streamproc.timecode import timecode
from streamproc.wording import counted

export = typer.Typer(rich_markup_mode=None, no_args_is_help=True, help="Write videos, subtitles, sidecars or data.")

_Mirror = Annotated[str | None, typer.Option(metavar="DIR", help="Where to write. [default: beside each file]")]
_Update = Annotated[bool, typer.Option("--update", help="Renew or remove earlier exports that nobody has edited.")]


@export.command()
def highlights(
    context: typer.Context,
    name: Name,
    out: Annotated[str, typer.Option(metavar="PATH", help="FILE.mp4, or a folder. Nothing is overwritten.")] = ".",
    length: Annotated[str, typer.Option(metavar="TIME", help="90, 90s, 2m or 1:30.")] = f"{settings.HIGHLIGHTS_S:g}",
    size: Annotated[str | None, typer.Option(metavar="WxH", help="[default: the footage's, to 1920x1080]")] = None,
    stills: Annotated[bool, typer.Option("--stills", help="Also show photos, and cameras' best frames.")] = False,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Write one video of a person's moments, spread over the years."""
    with _progress("moments") as show:
        report = library_for(context, data, models).export_highlights(
            name,
            out,
            length=_seconds(length),
            size=None if size is None else _size(size),
            stills=stills,
            source=source,
            since=since,
            until=until,
            jobs=jobs,
            on_progress=show,
        )
    if not report.files:
        _finish(report, f"No video of {name} matches, so nothing was written.")
        return
    print_table(("Recorded", "Start", "End", "Source"), map(_row, report.moments), right=("Start", "End"))
    seconds = sum(moment.end - moment.start for moment in report.moments)
    _finish(
        report,
        f"Wrote {counted(len(report.moments), 'moment')}, {timecode(seconds)}, to {short_path(report.files[0])}.",
    )


@export.command()
def clips(
    context: typer.Context,
    name: Name,
    out: Annotated[str, typer.Option(metavar="DIR", help="Where to write. Nothing is overwritten.")],
    padding: Annotated[str, typer.Option(metavar="TIME", help="Before and after each.")] = f"{settings.PADDING_S:g}",
    source: Source = None,
    since: Since = None,
    until: Until = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Write each of a person's appearances as a video of its own."""
    with _progress("clips") as show:
        report = library_for(context, data, models).export_clips(
            name, out, padding=_seconds(padding), source=source, since=since, until=until, jobs=jobs, on_progress=show
        )
    wrote = f"Wrote {counted(len(report.files), 'clip')} to {out}."
    _finish(report, wrote if report.files else f"No video of {name} matches, so nothing was written.")


@export.command()
def subtitles(
    context: typer.Context,
    out: _Mirror = None,
    update: _Update = False,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Write WebVTT subtitles that name whoever is on screen."""
    library = library_for(context, data, models)
    report = library.export_subtitles(out, update=update, source=source, since=since, until=until)
    _finish_companions(report, "subtitle file", out)


@export.command()
def sidecars(
    context: typer.Context,
    out: _Mirror = None,
    update: _Update = False,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Write XMP sidecars with names, for digiKam and Immich."""
    library = library_for(context, data, models)
    report = library.export_sidecars(out, update=update, source=source, since=since, until=until, jobs=jobs)
    _finish_companions(report, "sidecar", out)


def _finish_companions(report: ExportReport, noun: str, out: str | None) -> None:
    say_problems("Kept", report.kept)
    say(*(f"Removed {short_path(path)}: nobody is named there any more." for path in report.removed))
    if report.files:
        _finish(report, f"Wrote {counted(len(report.files), noun)} {f'to {out}' if out else 'beside the originals'}.")
    elif report.kept or report.problems:
        _finish(report, "Nothing was written.")
    else:
        _finish(report, "Nobody is named in any file that matches, so nothing was written.")


def _finish(report: ExportReport, summary: str) -> None:
    say_problems("Problem with", report.problems)
    say(*report.notes, summary)
    if report.problems:
        raise typer.Exit(1)


@contextmanager
def _progress(noun: str) -> Iterator[Callable[[int, int], None]]:
    from rich import progress as rich
    from rich.console import Console

    columns = rich.SpinnerColumn(), rich.BarColumn(20), rich.MofNCompleteColumn(), noun
    with rich.Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(noun, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _seconds(text: str) -> float:
    number = r"(\d{1,9}(?:\.\d+)?)"
    match = re.fullmatch(rf"(?:{number}(?:m|min|:(?=\d)))?(?:{number}s?)?", text.replace(" ", ""))
    if not match or not any(match.groups()):
        raise UsageError(f"Cannot read {text!r} as a length of time. Write it as 90, 90s, 2m or 1:30.")
    return 60 * float(match[1] or 0) + float(match[2] or 0)


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})x(\d{1,9})", text.lower())):
        raise UsageError(f"Cannot read {text!r} as a size. Write it as 1280x720.")
    return int(match[1]), int(match[2])


def _row(moment: Moment) -> tuple[str, ...]:
    return f"{moment.recorded:%Y-%m-%d %H:%M}", timecode(moment.start), timecode(moment.end), short_path(moment.source)
