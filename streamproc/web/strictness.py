"""FastAPI ignores an argument that it does not know, so a misspelt `dry_run` would erase. This refuses it."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import chain

from fastapi import HTTPException, Request

from streamproc.web.reference import operations

_PLACES = {"query": "the query", "JSON": "the JSON body", "form": "the form"}


async def refuse_unknown_arguments(request: Request) -> None:
    """A POST may bring only what the API's reference lists for it, each in its place."""
    if request.method != "POST" or not request.scope["route"].include_in_schema:
        return
    listed = chain.from_iterable(operations(request.app.openapi()).values())
    operation = next(each for each in listed if each.name == request.scope["route"].name)
    known = {(each.place, each.name): each for each in operation.arguments if each.place in _PLACES}
    body = {"form": await request.form()} if ("form", "photo") in known else {"JSON": await _json(request)}
    for place, given in {"query": request.query_params, **body}.items():
        for name, value in given.items():
            if (place, name) not in known:
                takes = ", ".join(f"`{key}` in {_PLACES[where]}" for where, key in known)
                raise _refusal(f"{name!r} in {_PLACES[place]} is unknown. This takes {takes}.")
            # FastAPI would take these for the default.
            if known[place, name].is_flag and value in (None, ""):
                raise _refusal(f"`{name}` must be true or false.")


async def _json(request: Request) -> Mapping[str, object]:
    if not await request.body():
        return {}
    with suppress(ValueError, RecursionError):
        if "json" in request.headers.get("content-type", "") and isinstance(body := await request.json(), dict):
            return body
    raise _refusal("Send a JSON object, with the header `Content-Type: application/json`.")


def _refusal(cause: str) -> HTTPException:
    return HTTPException(422, f"{cause} Nothing was changed.")
