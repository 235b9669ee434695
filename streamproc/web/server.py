"""Listening on a port, until a signal comes."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI

from streamproc.api.library import Library
from streamproc.config import ConfigSource, load_config
from streamproc.errors import StreamprocError
from streamproc.notices import log
from streamproc.settings import web as settings
from streamproc.web.access import Access
from streamproc.web.app import create_app


def serve(
    library: Library,
    config: ConfigSource = None,
    *,
    host: str | None = None,
    port: int | None = None,
    on_ready: Callable[[str], None] = print,
) -> None:
    """Serve the page and the API. `on_ready` gets the link that logs in. Port 0 is any free one."""
    web = load_config(config, "web").web
    host, port = host or web.host, web.port if port is None else port
    token, password = (secret.get_secret_value() if secret else None for secret in (web.token, web.password))
    access = Access(os.environ.get("STREAMPROC_TOKEN", "").strip() or token, password)
    if library.has_ungrouped():
        log.warning("Grouping the unknown faces first. This happens once, and may take minutes in a large library.")
        library.update_groups()
    with _listen(host, port) as listener:
        address, port = ip_address(listener.getsockname()[0]), listener.getsockname()[1]
        own_names = [] if address.is_loopback else [socket.gethostname(), f"{socket.gethostname()}.local"]
        hosts = [name.lower() for name in (host, *own_names, *web.allowed_hosts)]
        app = create_app(library, access, hosts, address.is_loopback, config)
        shown = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host

        def announce() -> None:
            threading.Thread(target=_warm_up, args=[app], daemon=True).start()
            if not address.is_loopback:
                log.warning("Other machines can connect, over plain HTTP. Beyond your home, put an HTTPS proxy first.")
            if access.link_expires:
                log.warning("The link logs in for %d minutes; after that, use your secret.", settings.LINK_S // 60)
            on_ready(f"http://{shown}:{port}/?token={access.link_token}")

        # An access log would hold the link's token, and people's names.
        options = uvicorn.Config(
            app,
            access_log=False,
            log_config=None,
            log_level="error",
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=settings.SHUTDOWN_S,
        )
        _Server(options, announce).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, options: uvicorn.Config, on_started: Callable[[], None]) -> None:
        super().__init__(options)
        self._on_started = on_started

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_started()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such host"
        raise StreamprocError(f"Cannot listen on {host}, port {port}: {cause}. Change --host or --port.") from None
    # Connections inherit it. Without it, an answer's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm_up(app: FastAPI) -> None:
    """Without the models, all but photos still works, and the first photo says what is missing."""
    with suppress(StreamprocError):
        app.state.photo_reader.warm_up()
