"""What every request must pass, before its body is read: the Host, the Origin, the login and the size."""

import re
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlencode

from fastapi import HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from streamproc.settings import web as settings
from streamproc.web import login
from streamproc.web.access import Access
from streamproc.web.failures import failure, is_api

_HEADERS = {
    # Style attributes place the boxes and the lanes. They can load nothing from elsewhere.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # No face stays in a browser's cache, where `forget` could not reach it.
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access, hosts: Collection[str], loopback: bool) -> None:
        self._app, self._access, self._hosts, self._loopback = app, access, {"localhost", *hosts}, loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        limit = settings.MAX_UPLOAD_BYTES if scope["path"].startswith("/api/photos/") else settings.MAX_BODY_BYTES
        answer: ASGIApp
        try:
            answer = self._own_answer(request) or self._app
            if answer is self._app:
                receive = _within(limit, request, receive)
        except HTTPException as refusal:
            answer = failure(request, refusal)
        await answer(scope, receive, send_with_headers)

    def _own_answer(self, request: Request) -> Response | None:
        """None lets the request through."""
        path, client = request.scope["path"], login.client_of(request)
        if path == "/health":
            return PlainTextResponse("ok")
        if not self._is_our_name(request.headers.get("host", "")):
            return PlainTextResponse("This host name is not allowed. Add it to web.allowed_hosts.", 403)
        if _is_from_another_site(request):
            raise HTTPException(403, "Requests from other web sites are refused.")
        if path == "/login" or path.startswith("/static/"):
            return None
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self._access.accepts(token.strip(), client):
            return None
        link_token = None if is_api(request) else request.query_params.get("token")
        if link_token and self._access.accepts(link_token, client):
            return login.logged_in(request, self._access, _without_token(request))
        if self._access.has_session(login.session_of(request)):
            return None
        if is_api(request):
            advice = "Log in, or send the header `Authorization: Bearer <token>`."
            raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
        return login.form(request, _without_token(request), wrong=bool(link_token))

    def _is_our_name(self, header: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address."""
        host = re.sub(r":\d+$", "", header).lower()
        try:
            return ip_address(host.strip("[]")).is_loopback or not self._loopback or host in self._hosts
        except ValueError:
            return host in self._hosts


def _without_token(request: Request) -> str:
    query = urlencode([item for item in request.query_params.multi_items() if item[0] != "token"])
    return f"{request.scope['path']}?{query}" if query else str(request.scope["path"])


def _is_from_another_site(request: Request) -> bool:
    """Another port of this host is another site too, though the browser sends it the same cookies."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site in ("same-site", "cross-site"):
        is_link = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
        return not is_link or is_api(request)
    # Browsers send no Sec-Fetch-Site to a plain HTTP address on the network. A proxy may have changed Host.
    return site is None and origin is not None and origin.partition("://")[2] != request.headers["host"]


def _within(limit: int, request: Request, receive: Receive) -> Receive:
    """Refuses a body that states too great a length at once, and one that states none when it has grown too long."""
    refusal = HTTPException(413, f"The request is over the limit of {limit / 1e6:g} MB. Send a smaller one.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise refusal
        return message

    return counting
