"""`forget`, `export data` and `backup`."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from streamproc.cli.exporting import export
from streamproc.cli.options import Data, Jobs, Json, Models, Name, Redis, config_file, library_for
from streamproc.cli.terminal import print_table, say, short_path
from streamproc.receipt import ForgetReport

_NEW_FOLDER = "A new or empty folder."


def forget(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="Someone who is enrolled.")] = None,
    group: Annotated[int | None, typer.Option(metavar="N", help="Or a group, as `people groups` lists them.")] = None,
    photo: Annotated[Path | None, typer.Option(metavar="FILE", help="Or whoever this photo shows.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would be erased.")] = False,
    thorough: Annotated[bool, typer.Option("--thorough", help="Look for the face in every stored picture.")] = False,
    as_json: Json = False,
    redis: Redis = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Erase someone's samples, tracks and pictures, and print a receipt.

    With --config, Redis and the MQTT broker are cleared too. `index --people` does not bring them back; `enroll` does.
    """
    library = library_for(context, data, models)
    run = partial(
        library.forget, name, group=group, photo=photo, thorough=thorough, config=config_file(context), redis=redis
    )
    plan = run(dry_run=True)
    lines = _lines(plan, f"This erases {plan.who} from the library:", "This remains:")
    if dry_run:
        _print(plan, lines, as_json)
        return
    say(*lines)
    if name is not None:
        say("To correct a name instead, use `streamproc people rename` or `people merge`.")
    if not yes and not _confirmed():
        say("Nothing was erased. To erase without being asked, add --yes.")
        raise typer.Exit(1)
    report = run()
    _print(report, _lines(report, "Erased:", "Remains:"), as_json)
    say(_outcome(report), *library.shortfall())
    if report.problems:
        raise typer.Exit(1)


@export.command("data")
def export_data(
    context: typer.Context,
    name: Name,
    out: Annotated[str, typer.Option(metavar="DIR", help=_NEW_FOLDER)],
    jobs: Jobs = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """Write all that the library holds of one person, as JSON, CSV and JPEG."""
    say(f"Wrote their data to {short_path(library_for(context, data, models).export_person(name, out, jobs=jobs))}.")


def backup(
    context: typer.Context,
    out: Annotated[str, typer.Argument(metavar="OUT", help=_NEW_FOLDER)],
    data: Data = None,
    models: Models = None,
) -> None:
    """Copy the library, even while it is in use."""
    copy = short_path(library_for(context, data, models).backup(out))
    say(f"Backed up to {copy}. It opens with --data; `forget` does not reach it.")


def _outcome(report: ForgetReport) -> str:
    if not (report.pictures or report.repainted or report.reference_people):
        return "The face was not found in the library. Another photo of them may find it."
    return f"Erased {report.who}{', but not everywhere' if report.problems else ''}."


def _lines(report: ForgetReport, erased: str, remaining: str) -> list[str]:
    indented = "  {}".format
    return [erased, *map(indented, report.erased()), remaining, *map(indented, report.remaining())]


def _print(report: ForgetReport, lines: list[str], as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(report), default=str, ensure_ascii=False))
    else:
        print_table(lines[:1], ([line] for line in lines[1:]))


def _confirmed() -> bool:
    try:
        return typer.confirm("Erase?", err=True)
    except typer.Abort:
        say("")
        return False
