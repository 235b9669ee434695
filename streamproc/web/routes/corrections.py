"""The API's corrections. Each gives the change that it made, which `undo` takes back."""

from typing import Annotated

from fastapi import APIRouter, Body, Request

from streamproc.errors import UsageError
from streamproc.grouping_types import Change
from streamproc.web.context import Id, PathId, Served
from streamproc.web.models import Receipt
from streamproc.web.receipts import receipt

router = APIRouter(tags=["Correcting"])
# A name is any text, slashes too, so it travels in the body and never in the path.
Name = Annotated[str, Body(embed=True)]
OptionalName = Annotated[str | None, Body(embed=True)]
OptionalId = Annotated[Id | None, Body(embed=True)]
Flag = Annotated[bool, Body(embed=True)]


@router.post("/groups/{group}/name")
def name_group(library: Served, group: PathId, name: Name) -> Change:
    """Say who a group is. The name may be new or enrolled."""
    return library.name_group(group, name)


@router.post("/groups/{group}/merge")
def merge_groups(library: Served, group: PathId, into: Annotated[Id, Body(embed=True)]) -> Change:
    """Make one group of two."""
    return library.merge_groups(group, into)


@router.post("/groups/{group}/dismiss")
def dismiss(library: Served, group: PathId, other_group: OptionalId = None, name: OptionalName = None) -> Change:
    """Say that a group is not another group, or not that person."""
    other = other_group if name is None else name
    if other is None:
        raise UsageError("Give `other_group` or `name`.")
    return library.dismiss(group, other)


@router.post("/groups/{group}/hide")
def hide_group(library: Served, group: PathId, hidden: Flag = True) -> Change:
    """Leave a group out of the lists, or show it again."""
    return library.hide(group, hidden)


@router.post("/people/rename")
def rename(library: Served, name: Name, new_name: Name) -> Change:
    """Correct a person's name."""
    return library.rename(name, new_name)


@router.post("/people/merge")
def merge_people(library: Served, name: Name, into: Name) -> Change:
    """Make one person of two. The name `into` stays."""
    return library.merge(name, into)


@router.post("/people/hide")
def hide_person(library: Served, name: Name, hidden: Flag = True) -> Change:
    """Leave a person out of the lists, or show them again."""
    return library.hide(name, hidden)


@router.post("/people/birth-date")
def set_birth_date(library: Served, name: Name, born: Annotated[str | None, Body(embed=True)] = None) -> Change:
    """Rule out the footage from before a day, such as 2019-07-14. Without one, take the date away."""
    return library.set_birth_date(name, born or None)


@router.post("/appearances/{appearance}/confirm")
def confirm(library: Served, appearance: PathId, name: Name) -> Change:
    """Say who an appearance is."""
    return library.confirm(appearance, name)


@router.post("/appearances/{appearance}/reject")
def reject(library: Served, appearance: PathId, name: Name) -> Change:
    """Say that an appearance is not this person."""
    return library.reject(appearance, name)


@router.post("/appearances/split")
def split(library: Served, appearances: Annotated[list[Id], Body(embed=True)]) -> Change:
    """Take appearances from their person or group, into a new group."""
    return library.split(appearances)


@router.post("/undo")
def undo(library: Served, change: OptionalId = None) -> Change:
    """Take back the latest change. With an id, refuse unless that change is the latest."""
    return library.undo(change)


@router.post("/forget")
def forget(
    request: Request, library: Served, name: OptionalName = None, group: OptionalId = None, dry_run: Flag = False
) -> Receipt:
    """Erase a person or a group. This cannot be undone; `dry_run` only tells what would go."""
    return receipt(library.forget(name, group=group, dry_run=dry_run, config=request.app.state.config), dry_run)
