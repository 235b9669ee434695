"""The API's lists: people, groups, appearances and sources."""

from typing import Annotated

from fastapi import APIRouter, Query

from streamproc.browsing_types import Page, Profile
from streamproc.grouping_types import Change, Suggestion
from streamproc.web import models
from streamproc.web.context import Paged, PathId, Search, Served

router = APIRouter(tags=["Browsing"])
Hidden = Annotated[bool, Query(description="List the hidden too.")]
Text = Annotated[str, Query(description="Any part of the name.")]


@router.get("/people", response_model=models.Page[Profile])
def people(library: Served, window: Paged, text: Text = "", hidden: Hidden = False) -> object:
    """Who is enrolled, the most seen first. `portrait` is the id of a crop."""
    return library.profiles(text, hidden=hidden, **window._asdict())


@router.get("/people/overview", response_model=models.Overview)
def person_overview(library: Served, name: str) -> object:
    """When a person was seen, and from which sides."""
    return library.overview(name)


@router.get("/groups", response_model=models.Page[models.Group])
def groups(
    library: Served,
    window: Paged,
    hidden: Hidden = False,
    unclear: Annotated[bool, Query(description="List those whose faces are all poor too.")] = False,
) -> object:
    """The unknown people, the most seen first."""
    found = library.groups(hidden=hidden, unclear=unclear, **window._asdict())
    return Page(found, library.count_groups(hidden=hidden, unclear=unclear))


@router.get("/groups/{group}", response_model=models.Group)
def group(library: Served, group: PathId) -> object:
    """The group, or the one that it has become a part of."""
    return library.group(group)


@router.get("/groups/{group}/overview", response_model=models.Overview)
def group_overview(library: Served, group: PathId) -> object:
    """When a group was seen, and from which sides."""
    return library.overview(group)


@router.get("/appearances", response_model=models.Page[models.Appearance])
def appearances(search: Search) -> object:
    """Search, the latest first. With several people: the first one's appearances, while all are in view."""
    return search()


@router.get("/appearances/{appearance}", response_model=models.Appearance)
def appearance(library: Served, appearance: PathId) -> object:
    """The appearance, or the longer one that it has become a part of."""
    return library.appearance(appearance)


@router.get("/sources", response_model=models.Page[models.Source])
def sources(library: Served, window: Paged, text: Text = "") -> object:
    """The cameras, then the videos and photos, the newest first."""
    return library.sources(text, **window._asdict())


@router.get("/sources/{source}", response_model=models.Source)
def source(library: Served, source: PathId) -> object:
    """One camera, video or photo."""
    return library.source(source)


@router.get("/sources/{source}/lanes", response_model=models.Page[models.Lane])
def lanes(library: Served, window: Paged, source: PathId) -> object:
    """Its appearances, person by person."""
    found = library.lanes(library.source(source).id)
    return Page(found[window.offset :][: window.limit], len(found))


@router.get("/review", response_model=models.Slice[models.Match])
def review(library: Served, window: Paged, name: str | None = None) -> object:
    """The uncertain matches, the least certain first. Confirm or reject each."""
    return {"items": library.review(name, **window._asdict())}


@router.get("/suggestions", response_model=models.Slice[Suggestion])
def suggestions(library: Served, window: Paged) -> object:
    """Groups that may be another group, or someone enrolled."""
    return {"items": library.suggestions(**window._asdict())}


@router.get("/history", response_model=models.Slice[Change])
def history(library: Served, window: Paged) -> object:
    """The changes that can be undone, the latest first."""
    return {"items": library.history(window.offset + window.limit)[window.offset :]}
