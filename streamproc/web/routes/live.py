"""The API's cameras, events and queue."""

from typing import Annotated

from fastapi import APIRouter, Query

from streamproc.browsing_types import Page
from streamproc.settings import web as settings
from streamproc.web import models
from streamproc.web.context import Id, Limit, Paged, Served

router = APIRouter(tags=["Live"])


@router.get("/cameras", response_model=models.Page[models.Camera])
def cameras(library: Served, window: Paged) -> object:
    """Each camera's state, and the faces in its latest picture."""
    found = library.cameras()
    return Page(found[window.offset :][: window.limit], len(found))


@router.get("/events", response_model=models.Slice[models.Event])
def events(
    library: Served,
    after: Annotated[Id, Query(description="The last id that you have.")] = 0,
    limit: Limit = settings.PAGE_SIZE,
) -> object:
    """The events that follow `after`; without it, the latest. The oldest come first."""
    return {"items": library.recent_events(after=after, limit=limit)}


@router.get("/queue", response_model=models.Queue | None)
def queue(library: Served) -> object:
    """Redis and its workers; null unless a `watch` is using them."""
    return library.queue_health()
