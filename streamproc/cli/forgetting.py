"""`forget`."""

from typing import Annotated

import typer

from streamproc.cli.options import (
    Data,
    Models,
    Name,
    library_for,
)
from streamproc.cli.terminal import counted, say
from streamproc.types import ForgetReport


def forget(
    context: typer.Context,
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    data: Data = None,
    models: Models = None,
) -> None:
    """Erase a person's samples, tracks and pictures.

    `index --people` does not bring them back; `enroll` does.
    """
    library = library_for(context, data, models)
    say(*_plan(library.forget(name, dry_run=True)))
    if not yes and not _confirmed():
        say("Nothing was erased. To erase without being asked, add --yes.")
        raise typer.Exit(1)
    say(f"Erased {library.forget(name).name}.", *library.shortfall())


def _plan(report: ForgetReport) -> list[str]:
    return [
        f"This erases {report.name} from the library:",
        f"  {counted(report.samples, 'enrolled sample')}",
        f"  {counted(report.tracks, 'track')} with their name and {counted(report.likely_tracks, 'other track')} "
        f"that may be theirs, in {counted(report.sources, 'file')}",
        f"  {counted(report.pictures, 'picture')}, and their face in other people's pictures",
        "To correct a name instead, use `streamproc people rename` or `people merge`.",
        "Your videos, photos, exported key frames and backups stay as they are.",
    ]


def _confirmed() -> bool:
    try:
        return typer.confirm("Erase?", err=True)
    except typer.Abort:
        say("")
        return False


COMMANDS = [forget]
