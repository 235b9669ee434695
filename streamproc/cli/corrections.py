"""The subcommands of `people` that change something. Each says what it did, and `undo` takes it back."""

import re
from collections.abc import Callable
from typing import Annotated

import typer

from streamproc.api.library import Library
from streamproc.cli.options import Data, Models, Name, library_for
from streamproc.cli.terminal import say
from streamproc.grouping_types import Change
from streamproc.names import name_key

GroupId = Annotated[int, typer.Argument(metavar="GROUP", help="A group's id, from `people groups`.")]
AppearanceId = Annotated[int, typer.Argument(metavar="APPEARANCE", help="An id from `people review` or `people show`.")]
Who = Annotated[str, typer.Argument(metavar="WHO", help="A person's name, or a group's id.")]


def name(context: typer.Context, group: GroupId, name: Name, data: Data = None, models: Models = None) -> None:
    """Say who a group is, and learn their face from it."""
    library = library_for(context, data, models)
    _say_named(library, library.name_group(group, name))


def rename(
    context: typer.Context,
    name: Name,
    new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")],
    data: Data = None,
    models: Models = None,
) -> None:
    """Correct a person's name."""
    say(library_for(context, data, models).rename(name, new_name).description)


def merge(
    context: typer.Context,
    who: Who,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The name or the group that stays.")],
    data: Data = None,
    models: Models = None,
) -> None:
    """Make one of two people or groups who are the same."""
    library = library_for(context, data, models)
    match person_or_group(library, who), person_or_group(library, into):
        case int(group), int(other):
            say(library.merge_groups(group, other).description)
        case (int(group), str(person)) | (str(person), int(group)):
            _say_named(library, library.name_group(group, library.person(person).name))
        case _:
            say(library.merge(who, into).description)


def split(
    context: typer.Context,
    appearances: Annotated[list[int], typer.Argument(metavar="APPEARANCE...", help="Ids from `people show`.")],
    data: Data = None,
    models: Models = None,
) -> None:
    """Make a new group of appearances that are someone else."""
    say(library_for(context, data, models).split(appearances).description)


def confirm(
    context: typer.Context, appearance: AppearanceId, name: Name, data: Data = None, models: Models = None
) -> None:
    """Say who an appearance is."""
    library = library_for(context, data, models)
    _say_named(library, library.confirm(appearance, name))


def reject(
    context: typer.Context, appearance: AppearanceId, name: Name, data: Data = None, models: Models = None
) -> None:
    """Say that an appearance is not this person."""
    say(library_for(context, data, models).reject(appearance, name).description)


def dismiss(context: typer.Context, group: GroupId, who: Who, data: Data = None, models: Models = None) -> None:
    """Say that a group is not this person, or this other group."""
    library = library_for(context, data, models)
    say(library.dismiss(group, person_or_group(library, who)).description)


def hide(context: typer.Context, who: Who, data: Data = None, models: Models = None) -> None:
    """Leave a person or a group out of the lists and the review."""
    library = library_for(context, data, models)
    say(library.hide(person_or_group(library, who)).description)


def unhide(context: typer.Context, who: Who, data: Data = None, models: Models = None) -> None:
    """List a hidden person or group again."""
    library = library_for(context, data, models)
    say(library.hide(person_or_group(library, who), False).description)


def born(
    context: typer.Context,
    name: Name,
    day: Annotated[str, typer.Argument(metavar="DATE", help="Such as 2019-07-14, or `none`.")],
    data: Data = None,
    models: Models = None,
) -> None:
    """Set a birth date, which rules out earlier footage."""
    say(library_for(context, data, models).set_birth_date(name, None if day.lower() == "none" else day).description)


def undo(context: typer.Context, data: Data = None, models: Models = None) -> None:
    """Take back the latest change."""
    say(f"Undone: {library_for(context, data, models).undo().description}")


def _say_named(library: Library, change: Change) -> None:
    say(change.description, *change.notes, *library.shortfall())


def person_or_group(library: Library, who: str) -> str | int:
    """A number is a group, unless someone has it as their name: `group:7` always is."""
    number = re.fullmatch(r"(group:)?(\d{1,18})", who)
    if number and (number[1] or name_key(who) not in map(name_key, library.names())):
        return int(number[2])
    return who


COMMANDS: tuple[Callable[..., None], ...] = (
    name,
    rename,
    merge,
    split,
    confirm,
    reject,
    dismiss,
    hide,
    unhide,
    born,
    undo,
)
