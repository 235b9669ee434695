"""The pages. They only read: their forms send changes to the API."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from streamproc.api.library import Library
from streamproc.browsing_types import NotFoundError, Page
from streamproc.errors import MediaError, UnknownPersonError, UsageError
from streamproc.grouping_types import Group
from streamproc.settings import web as settings
from streamproc.types import Appearance
from streamproc.web.context import Id, Offset, Paged, PathId, Search, Served
from streamproc.web.failures import explained
from streamproc.web.reference import operations
from streamproc.web.rendering import render, url

router = APIRouter(include_in_schema=False)


def _groups(library: Library, everything: bool, limit: int, offset: int) -> Page[Group]:
    shown = {"hidden": everything, "unclear": everything}
    return Page(library.groups(**shown, limit=limit, offset=offset), library.count_groups(**shown))


@router.get("/")
def people(
    request: Request,
    library: Served,
    text: str = "",
    everything: bool = False,
    offset: Offset = 0,
    groups_offset: Offset = 0,
) -> Response:
    size = settings.PEOPLE_PAGE_SIZE
    return render(
        request,
        "people.html",
        people=library.profiles(text, hidden=everything, limit=size, offset=offset),
        groups=Page([], 0) if text else _groups(library, everything, size, groups_offset),
        left_out=0 if everything else library.count_groups(hidden=True, unclear=True) - library.count_groups(),
        names=library.names(),
        text=text,
        everything=everything,
        offset=offset,
        groups_offset=groups_offset,
    )


@router.get("/suggestions")
def suggestions(request: Request, library: Served) -> Response:
    """A part of the People page, which does not wait for it."""
    pairs = [
        (library.group(s.group), s.person and library.profile(s.person), s.other_group and library.group(s.other_group))
        for s in library.suggestions(settings.SUGGESTIONS)
    ]
    return render(request, "suggestions.html", pairs=pairs)


@router.get("/person")
def person(request: Request, library: Served, window: Paged, name: str, period: str = "") -> Response:
    found = library.search(name, since=period or None, until=period or None, **window._asdict())
    values = {"person": library.profile(name), "overview": library.overview(name), "names": library.names()}
    return render(request, "person.html", found=found, window=window, period=period, **values)


@router.get("/groups/{id_}")
def group(request: Request, library: Served, window: Paged, id_: PathId, period: str = "") -> Response:
    group = library.group(id_)
    found = library.search(group=group.id, since=period or None, until=period or None, **window._asdict())
    values = {"group": group, "overview": library.overview(group.id), "names": library.names()}
    return render(request, "group.html", found=found, window=window, period=period, **values)


@router.get("/sources")
def sources(request: Request, library: Served, window: Paged, text: str = "") -> Response:
    return render(request, "sources.html", found=library.sources(text, **window._asdict()), window=window, text=text)


@router.get("/sources/{id_}")
def source(request: Request, library: Served, id_: PathId) -> Response:
    if library.source(id_).kind == "camera":
        return RedirectResponse(url("/search", source_id=id_))
    return _source_page(request, library, id_, None, None)


@router.get("/camera")
def camera(library: Served, name: str) -> Response:
    """Live knows a camera by its name, which may be a part of other names and of paths too."""
    for each in library.sources(name, limit=len(library.cameras())).items:
        if each.kind == "camera" and each.path == Path(name):
            return RedirectResponse(url("/search", source_id=each.id))
    raise NotFoundError(f"The library has no camera {name!r}.")


@router.get("/appearances/{id_}")
def appearance(request: Request, library: Served, id_: PathId, at: float | None = None) -> Response:
    chosen = library.appearance(id_)
    return _source_page(request, library, chosen, chosen, chosen.start if at is None else at)


def _source_page(
    request: Request, library: Library, which: int | Appearance, chosen: Appearance | None, at: float | None
) -> Response:
    source = library.source(which)
    media_type = problem = None
    if source.kind == "video":
        try:
            media_type = library.browser_type(source.path)
        except MediaError as error:
            problem = str(error)
    lanes = [] if source.kind == "camera" else library.lanes(source.id)
    values = {"source": source, "lanes": lanes, "chosen": chosen, "at": at, "names": library.names()}
    return render(request, "source.html", media_type=media_type, problem=problem, **values)


@router.get("/search")
def search(request: Request, library: Served, window: Paged, run: Search, source_id: Id | None = None) -> Response:
    within = None if source_id is None else library.source(source_id)
    values = {"window": window, "within": within, "names": library.names()}
    try:
        return render(request, "search.html", found=run(), problem=None, **values)
    except (UsageError, UnknownPersonError) as error:
        status, problem = explained(error)
        return render(request, "search.html", status, problem=problem, **values)


@router.get("/search/photo")
def search_by_photo(request: Request) -> Response:
    return render(request, "photo.html")


@router.get("/enroll")
def enroll(request: Request, library: Served, name: str = "") -> Response:
    return render(request, "enroll.html", name=name, names=library.names())


@router.get("/review")
def review(request: Request, library: Served, name: str | None = None, offset: Offset = 0) -> Response:
    match = next(iter(library.review(name, limit=1, offset=offset)), None)
    shown = {"seen": library.appearance(match.appearance), "person": library.profile(match.person)} if match else {}
    return render(request, "review.html", match=match, name=name, offset=offset, names=library.names(), **shown)


@router.get("/live")
def live(request: Request, library: Served) -> Response:
    events = library.recent_events(limit=settings.LIVE_EVENTS)[::-1]
    return render(request, "live.html", cameras=library.cameras(), events=events, queue=library.queue_health())


@router.get("/history")
def history(request: Request, library: Served) -> Response:
    return render(request, "history.html", changes=library.history(settings.PAGE_SIZE))


@router.get("/docs")
def api_reference(request: Request) -> Response:
    return render(request, "reference.html", topics=operations(request.app.openapi()))
