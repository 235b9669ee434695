"""Logging a browser in and out."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from streamproc.settings import web as settings
from streamproc.web.access import Access
from streamproc.web.rendering import render

router = APIRouter(include_in_schema=False)


def client_of(request: Request) -> str:
    return request.client.host if request.client else ""


def session_of(request: Request) -> str:
    return request.cookies.get(_cookie_name(request), "")


def form(request: Request, then: str, wrong: bool = False) -> Response:
    return render(request, "login.html", 401, then=then, wrong=wrong)


def logged_in(request: Request, access: Access, then: str) -> Response:
    """The redirection takes the token out of the address bar. It never leads to another site."""
    response = RedirectResponse(then if re.match(r"/(?![/\\])", then) else "/", 303)
    schemes = request.headers.get("x-forwarded-proto", ""), request.headers.get("origin", "")
    secure = any(scheme.startswith("https") for scheme in schemes)
    response.set_cookie(_cookie_name(request), access.open_session(), settings.SESSION_S, secure=secure, httponly=True)
    return response


@router.get("/login")
async def show_form(request: Request) -> Response:
    return render(request, "login.html", then="/", wrong=False)


@router.post("/login")
async def log_in(request: Request, secret: Annotated[str, Form()] = "", then: Annotated[str, Form()] = "/") -> Response:
    access: Access = request.app.state.access
    if access.accepts(secret, client_of(request), typed=True):
        return logged_in(request, access, then)
    return form(request, then, wrong=True)


@router.post("/logout")
async def log_out(request: Request) -> Response:
    request.app.state.access.close_session(session_of(request))
    response = RedirectResponse("/login", 303)
    response.delete_cookie(_cookie_name(request))
    return response


def _cookie_name(request: Request) -> str:
    """Browsers share cookies among a host's ports, and two libraries may be served at once."""
    port = re.search(r":(\d+)$", request.headers["host"])
    return f"streamproc-{port[1]}" if port else "streamproc"
