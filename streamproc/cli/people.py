"""`people` and its subcommands."""

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from streamproc.cli.corrections import COMMANDS, Who, person_or_group
from streamproc.cli.options import (
    Data,
    FeaturesOption,
    Json,
    MethodOption,
    Models,
    SimilarityOption,
    ViewsOption,
    library_for,
)
from streamproc.cli.terminal import print_table, say, short_path
from streamproc.outputs.listings import Listed, write_json
from streamproc.timecode import timecode
from streamproc.types import Person

app = typer.Typer(rich_markup_mode=None)
Hidden = Annotated[bool, typer.Option("--hidden", help="Also list those who are hidden.")]
Limit = Annotated[int | None, typer.Option(metavar="N", help="List at most this many.")]


@app.callback(invoke_without_command=True)
def people(
    context: typer.Context,
    hidden: Hidden = False,
    json: Json = False,
    method: MethodOption = None,
    features: FeaturesOption = None,
    similarity: SimilarityOption = None,
    views: ViewsOption = None,
    data: Data = None,
    models: Models = None,
) -> None:
    """List who is enrolled; name the unknown, and correct mistakes."""
    library = library_for(context, data, models, method, features, similarity, views)
    if context.invoked_subcommand:
        return
    if json:
        write_json(library.people(), sys.stdout)
    else:
        everyone = library.people()
        shown = [person for person in everyone if hidden or not person.hidden]
        if shown or not everyone:
            print_people(shown)
        if len(shown) < len(everyone):
            say(f"{len(everyone) - len(shown):,} hidden: `streamproc people --hidden` lists them too.")
        if library.groups(limit=1):
            say("`streamproc people groups` lists the unknown people.")
    say(*library.shortfall())


@app.command()
def groups(
    context: typer.Context,
    hidden: Hidden = False,
    unclear: Annotated[
        bool, typer.Option("--unclear", help="Also list lone faces too poor to know anyone by.")
    ] = False,
    limit: Limit = None,
    json: Json = False,
    data: Data = None,
    models: Models = None,
) -> None:
    """List the unknown people, the most seen first."""
    found = library_for(context, data, models).groups(hidden=hidden, unclear=unclear, limit=limit)
    header = "Group", "Appearances", "Sources", "Time", "First", "Last", "Picture"
    rows = (
        (g.id, g.appearances, g.sources, timecode(g.seconds), g.first.date(), g.last.date(), short_path(g.picture))
        for g in found
    )
    _print(
        found,
        json,
        header,
        rows,
        "There are no unknown people to list.",
        "Name one with `streamproc people name GROUP NAME`.",
    )


@app.command()
def show(context: typer.Context, who: Who, json: Json = False, data: Data = None, models: Models = None) -> None:
    """List the appearances of a person or a group, with their ids."""
    library = library_for(context, data, models)
    subject = person_or_group(library, who)
    found = library.find(subject) if isinstance(subject, str) else library.appearances_of(subject)
    rows = (
        (a.id, f"{a.recorded:%Y-%m-%d %H:%M:%S}", short_path(a.source), short_path(a.key_frame.path)) for a in found
    )
    _print(found, json, ("Appearance", "Recorded", "Source", "Picture"), rows, "They have no appearances.")


@app.command()
def review(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Default: everyone.")] = None,
    limit: Limit = 50,
    json: Json = False,
    data: Data = None,
    models: Models = None,
) -> None:
    """List the uncertain matches."""
    found = library_for(context, data, models).review(name, limit=limit)
    header = "Appearance", "Person", "Named", "Score", "Recorded", "Picture"
    rows = (
        (m.appearance, m.person, "yes" if m.named else "no", f"{m.score:.2f}", m.recorded.date(), short_path(m.picture))
        for m in found
    )
    _print(
        found,
        json,
        header,
        rows,
        "No match is uncertain.",
        "Answer with `streamproc people confirm|reject APPEARANCE NAME`.",
    )


@app.command()
def suggestions(
    context: typer.Context, limit: Limit = 20, json: Json = False, data: Data = None, models: Models = None
) -> None:
    """List the groups that may be another group, or someone enrolled."""
    found = library_for(context, data, models).suggestions(limit)
    rows = (
        (
            s.group,
            s.person or f"group:{s.other_group}",
            f"{s.score:.2f}",
            "" if s.days_apart is None else round(s.days_apart),
        )
        for s in found
    )
    advice = "Answer with `streamproc people merge|dismiss GROUP WHO`."
    _print(found, json, ("Group", "May be", "Score", "Days apart"), rows, "There is nothing to suggest.", advice)


@app.command()
def history(
    context: typer.Context, limit: Limit = 50, json: Json = False, data: Data = None, models: Models = None
) -> None:
    """List the changes that can be undone, the latest first."""
    found = library_for(context, data, models).history(limit)
    rows = ((f"{change.time:%Y-%m-%d %H:%M}", change.description) for change in found)
    _print(found, json, ("When", "Change"), rows, "There is nothing to undo.")


for command in COMMANDS:
    app.command()(command)


def _print(
    found: Sequence[Listed],
    json: bool,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    empty: str,
    *advice: str,
) -> None:
    if json:
        write_json(found, sys.stdout)
    elif found:
        print_table(
            header, rows, right=("Group", "Appearance", "Appearances", "Sources", "Time", "Score", "Days apart")
        )
        say(*advice)
    else:
        say(empty)


def print_people(enrolled: list[Person], unknown: int = 0) -> None:
    header = "Person", "Appearances", "Files", "Time", "Samples"
    rows = [(p.name, p.appearances, p.sources, timecode(p.seconds), p.samples) for p in enrolled]
    others = [("(unknown)", unknown, "", "", "")] if unknown else []
    if rows or others:
        print_table(header, [*rows, *others], right=header[1:])
    if not enrolled:
        say("Nobody is enrolled. Add someone with `streamproc enroll NAME PHOTO`.")
