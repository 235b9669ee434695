"""How an error becomes an answer: JSON for the API, a page for the rest."""

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from streamproc.browsing_types import NotFoundError
from streamproc.errors import MediaError, StreamprocError, TooLittleDataError, UnknownPersonError, UsageError
from streamproc.web.rendering import readable, render

HANDLED = StreamprocError, HTTPException, RequestValidationError


def is_api(request: Request) -> bool:
    return bool(request.scope["path"].startswith("/api/") or request.scope["path"] == "/openapi.json")


def failure(request: Request, error: Exception) -> Response:
    status, message = explained(error)
    if is_api(request):
        response: Response = JSONResponse({"detail": readable(message)}, status)
    else:
        response = render(request, "error.html", status, message=message)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def explained(error: Exception) -> tuple[int, str]:
    """The status and the message."""
    match error:
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            return 422, " ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors())
        case NotFoundError() | UnknownPersonError():
            return 404, str(error)
        case UsageError() | TooLittleDataError():
            return 400, str(error)
        case MediaError():
            return 422, f"The file cannot be used: {error}."
    return 503, str(error)
