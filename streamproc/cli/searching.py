"""`find` and `keyframes`."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from streamproc.cli.options import (
    Data,
    FeaturesOption,
    Json,
    MethodOption,
    Models,
    Name,
    SimilarityOption,
    Since,
    Source,
    Until,
    ViewsOption,
    library_for,
)
from streamproc.cli.terminal import print_table, say, say_problems, short_path
from streamproc.cli.watching import say_outages
from streamproc.errors import UsageError
from streamproc.events import UNWATCHED
from streamproc.outputs.listings import write_csv, write_json
from streamproc.timecode import timecode
from streamproc.types import Appearance, KeyFrameMode
from streamproc.wording import counted


def find(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Default: everyone, the unknown too.")] = None,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """List appearances, in order of recording."""
    if json and csv:
        raise UsageError("Choose either --json or --csv.")
    library = library_for(context, data, models, method, features, similarity, views)
    found = library.find(name, source=source, since=since, until=until)
    say(*library.shortfall())
    # With no period, every stop of every camera would be listed.
    if since or until or source:
        say_outages(library.outages(source=source, since=since, until=until))
    else:
        say_outages([outage for outage in library.outages() if outage.cause != UNWATCHED])
    if json:
        write_json(found, sys.stdout)
    elif csv:
        write_csv(found, sys.stdout)
    elif found:
        header = "Person", "Recorded", "Start", "End", "Score", "Source"
        print_table(header, map(_row, found), right=("Start", "End", "Score"))
    elif name or source or since or until:
        say("No appearance matches.")
    else:
        say(f"The library in {library.folder} has no appearances. Add some with `streamproc index FOLDER`.")


def keyframes(
    context: typer.Context,
    name: Name,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write. Nothing is overwritten.")],
    per_view: Annotated[bool, typer.Option("--per-view", help="The best frame of each view of the head.")] = False,
    every: Annotated[bool, typer.Option("--all", help="Every frame of every appearance.")] = False,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Write a person's best frames, and a contact sheet.

    By default, the best frame of each appearance, at full resolution.
    """
    if per_view and every:
        raise UsageError("Choose either --per-view or --all.")
    mode: KeyFrameMode = "per-view" if per_view else "all" if every else "best"
    library = library_for(context, data, models, method, features, similarity, views)
    report = library.keyframes(name, out, mode=mode, source=source, since=since, until=until)
    say_problems("Problem with", report.problems)
    if report.frames:
        sheets = ", ".join(sheet.name for sheet in report.contact_sheets)
        say(f"Wrote {counted(len(report.frames), 'frame')} and {sheets} to {out}.")
    else:
        say(f"No appearance of {name} matches, so nothing was written.")
    if report.problems:
        raise typer.Exit(1)


def _row(appearance: Appearance) -> tuple[str, ...]:
    group = f", group {appearance.group}" if appearance.group else ""
    if appearance.camera:
        times = [f"{datetime.fromtimestamp(at):%H:%M:%S}" for at in (appearance.start, appearance.end)]
    else:
        times = [
            "" if appearance.start == appearance.end else timecode(at) for at in (appearance.start, appearance.end)
        ]
    return (
        appearance.person or f"({appearance.status}{group})",
        f"{appearance.recorded:%Y-%m-%d %H:%M}",
        *times,
        f"{appearance.score:.2f}" if appearance.person else "",
        f"{short_path(appearance.source)}  {appearance.link or ''}",
    )
