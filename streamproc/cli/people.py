"""`people` and its subcommands."""

import sys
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
    ViewsOption,
    library_for,
)
from streamproc.cli.terminal import print_table, say
from streamproc.outputs.listings import write_json
from streamproc.timecode import timecode
from streamproc.types import Person

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def people(
    context: typer.Context,
    json: Json = False,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """List who is enrolled."""
    library = library_for(context, data, models, method, features, similarity, views)
    if context.invoked_subcommand:
        return
    if json:
        write_json(library.people(), sys.stdout)
    else:
        print_people(library.people())
    say(*library.shortfall())


@app.command()
def rename(
    context: typer.Context,
    name: Name,
    new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")],
    data: Data = None,
    models: Models = None,
) -> None:
    """Correct a person's name."""
    library_for(context, data, models).rename(name, new_name)
    say(f"{name} is now {new_name}.")


@app.command()
def merge(
    context: typer.Context,
    name: Name,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The name that stays.")],
    data: Data = None,
    models: Models = None,
) -> None:
    """Make one person of two who are the same."""
    library_for(context, data, models).merge(name, into)
    say(f"{name} is now part of {into}.")


def print_people(enrolled: list[Person], unknown: int = 0) -> None:
    header = "Person", "Appearances", "Files", "Time", "Samples"
    rows = [(p.name, p.appearances, p.sources, timecode(p.seconds), p.samples) for p in enrolled]
    others = [("(unknown)", unknown, "", "", "")] if unknown else []
    if rows or others:
        print_table(header, [*rows, *others], right=header[1:])
    if not enrolled:
        say("Nobody is enrolled. Add someone with `streamproc enroll NAME PHOTO`.")
