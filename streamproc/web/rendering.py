"""Templates, and how values read in them. Every value is escaped."""

from datetime import date, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse

from streamproc.geometry import Box
from streamproc.settings import web as settings
from streamproc.timecode import timecode
from streamproc.wording import counted


def readable(text: object) -> str:
    """A file's name may hold bytes that are no text."""
    return str(text).encode(errors="replace").decode()


def url(path: str, /, **query: object) -> str:
    """Names travel in the query, where a slash or two dots are plain text."""
    given = {key: value for key, value in query.items() if value}
    return f"{path}?{urlencode(given, doseq=True, errors='replace')}" if given else path


def _same_page(request: Request, /, **changes: object) -> str:
    kept = {key: request.query_params.getlist(key) for key in request.query_params}
    return url(request.scope["path"], **(kept | changes))


def _day(moment: date | float) -> str:
    return f"{_local(moment).day} {_local(moment):%b %Y}"


def _local(moment: date | float) -> date:
    return moment if isinstance(moment, date) else datetime.fromtimestamp(moment)


def _placed(box: Box, frame_size: tuple[int, int]) -> str:
    """The style that lays a box over its picture."""
    sides = zip(("left", "top", "width", "height"), box, frame_size * 2, strict=True)
    return ";".join(f"{name}:{length / whole:.2%}" for name, length, whole in sides)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f}\xa0s" if seconds >= 1 else f"{seconds:.1f}\xa0s"
    return f"{seconds / 60:.0f}\xa0min" if seconds < 5400 else f"{seconds / 3600:.1f}\xa0h"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(url=url, same_page=_same_page, settings=settings)
_TEMPLATES.filters.update(
    counted=counted,
    day=_day,
    clock=lambda moment: f"{_local(moment):%H:%M:%S}",
    duration=_duration,
    placed=_placed,
    timecode=lambda seconds: timecode(seconds)[:-2],
)


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(readable(_TEMPLATES.get_template(template).render(values, request=request)), status)
