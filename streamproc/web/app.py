"""The web application: its routes, behind the guard."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

import streamproc
from streamproc.api.library import Library
from streamproc.config import ConfigSource
from streamproc.web import login
from streamproc.web.access import Access
from streamproc.web.failures import HANDLED, failure
from streamproc.web.guard import Guard
from streamproc.web.models import Failure
from streamproc.web.routes import corrections, lists, live, media, pages, photos
from streamproc.web.strictness import refuse_unknown_arguments


def create_app(
    library: Library, access: Access, hosts: Collection[str] = (), loopback: bool = True, config: ConfigSource = None
) -> FastAPI:
    """`hosts` are the names that a request may use, beside localhost. `config` is passed to `forget`."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with library.photo_reader() as app.state.photo_reader:
            yield

    app = FastAPI(
        title="streamproc",
        version=streamproc.__version__,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        # FastAPI's own pages load scripts from a CDN. Its telemetry would follow the environment.
        docs_url=None,
        redoc_url=None,
        telemetry={
            "auto_configure": False,
            "tracing": False,
            "metrics": False,
            "logs": False,
            "operation_spans": False,
        },
    )
    for kind in HANDLED:
        app.add_exception_handler(kind, failure)
    app.state.library, app.state.access, app.state.config = library, access, config
    # The guard checks the token. This dependency only tells OpenAPI of it.
    bearer = Depends(HTTPBearer(auto_error=False))
    api = APIRouter(
        prefix="/api", dependencies=[bearer, Depends(refuse_unknown_arguments)], responses={"4XX": {"model": Failure}}
    )
    for routes in (lists, corrections, photos, media, live):
        api.include_router(routes.router)
    for router in (api, pages.router, login.router):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(Guard, access=access, hosts=hosts, loopback=loopback)
    return app
