"""Serving /metrics and /health."""

import json
import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from typing import Literal

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from streamproc.errors import StreamprocError
from streamproc.notices import log
from streamproc.settings import live


class _Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True

    def __init__(self, host: str, port: int, problems: Callable[[], list[str]]) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.problems = problems
        super().__init__((host, port), _Handler)

    def handle_error(self, *_: object) -> None:
        """A client that hangs up is not worth a traceback."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = live.REDIS_TIMEOUT_S

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if path == "/metrics":
            self._answer(200, CONTENT_TYPE_PLAIN_0_0_4, generate_latest())
        elif path == "/health":
            problems = self.server.problems()
            body = json.dumps({"healthy": not problems, "problems": problems}).encode()
            self._answer(503 if problems else 200, "application/json", body)
        else:
            self._answer(404, "text/plain", b"Try /metrics or /health.\n")

    def _answer(self, status: int, kind: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving_metrics(
    where: tuple[str, int] | Literal["off"] | None, first_port: int, problems: Callable[[], list[str]]
) -> Iterator[None]:
    """Without `where`: on loopback, at the first free port from `first_port`."""
    server = None if where == "off" else _bound(where, problems) if where else _on_free_port(first_port, problems)
    if server is None:
        yield
        return
    host, port = server.socket.getsockname()[:2]
    log.info("Metrics and health: http://%s:%d/metrics, /health", f"[{host}]" if ":" in host else host, port)
    threading.Thread(target=server.serve_forever, args=[0.2], name="metrics", daemon=True).start()
    with server:
        try:
            yield
        finally:
            server.shutdown()


def _bound(where: tuple[str, int], problems: Callable[[], list[str]]) -> _Server:
    try:
        return _Server(*where, problems)
    except OSError as error:
        raise StreamprocError(
            f"Metrics cannot be served at {where[0]}:{where[1]}: {error.strerror}. "
            "Choose another with --metrics HOST:PORT, or use --metrics off."
        ) from None


def _on_free_port(first: int, problems: Callable[[], list[str]]) -> _Server | None:
    for port in range(first, first + live.METRICS_PORTS):
        with suppress(OSError):
            return _Server("127.0.0.1", port, problems)
    log.warning("No metrics are served, since the usual ports are taken. Choose one with --metrics PORT.")
    return None
