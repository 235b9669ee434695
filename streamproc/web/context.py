"""What the routes are given."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import Depends, Path, Query, Request
from pydantic import Field

from streamproc.api.library import Library
from streamproc.browsing_types import Page
from streamproc.settings import web as settings
from streamproc.types import Appearance

_LARGEST = 2**62
"""SQLite takes no more than twice this."""

Id = Annotated[int, Field(ge=0, le=_LARGEST)]
PathId = Annotated[int, Path(ge=0, le=_LARGEST)]
Offset = Annotated[int, Query(ge=0, le=_LARGEST, description="How many items to skip.")]
Limit = Annotated[int, Query(ge=1, le=settings.MAX_PAGE_SIZE, description="How many items to give at most.")]


async def _library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


Served = Annotated[Library, Depends(_library)]


class Window(NamedTuple):
    limit: int
    offset: int


async def _window(limit: Limit = settings.PAGE_SIZE, offset: Offset = 0) -> Window:
    return Window(limit, offset)


Paged = Annotated[Window, Depends(_window)]


async def _search(
    library: Served,
    window: Paged,
    person: Annotated[list[str] | None, Query(description="Repeat it for people together.")] = None,
    at_once: Annotated[bool, Query(description="If false, together means in one source.")] = True,
    group: Annotated[int | None, Query(ge=0, le=_LARGEST)] = None,
    source: Annotated[str, Query(description="Any part of a file's path or of a camera's name.")] = "",
    source_id: Annotated[int | None, Query(ge=0, le=_LARGEST)] = None,
    since: Annotated[str, Query(description="A local time: 2019, 2019-07-14, 2019-07-14 15:30, today.")] = "",
    until: Annotated[str, Query(description="The same. A day, month or year counts whole.")] = "",
) -> Callable[[], Page[Appearance]]:
    return partial(
        library.search,
        *filter(None, person or ()),
        at_once=at_once,
        group=group,
        source=source if source_id is None else source_id,
        since=since or None,
        until=until or None,
        **window._asdict(),
    )


Search = Annotated[Callable[[], Page[Appearance]], Depends(_search)]
"""Runs the search that the query asks for, which is the same on the page and in the API."""
