"""One attempt to hand a delivery to its receiver, and what the answer means."""

import ssl
import time
from base64 import b64encode
from http import HTTPStatus
from typing import Literal, NamedTuple

import httpx

from streamproc.config.connections import Webhook
from streamproc.library.outbox import Delivery
from streamproc.outputs.notifiers.health import why_unreachable
from streamproc.outputs.notifiers.webhooks.message import content_of, signed_headers
from streamproc.settings import connections as settings

_BUSY = HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT


class Failure(NamedTuple):
    kind: Literal["away", "refused", "gone"]
    """`away` would befall any delivery; `refused` may be about this one; `gone` asks for no more."""
    problem: str
    retry_after: float = 0


class Receiver:
    def __init__(self, hook: Webhook) -> None:
        url = httpx.URL(str(hook.url.get_secret_value()))
        self.url = url.copy_with(userinfo=b"")
        self._keys = hook.secret
        self._headers = {"content-type": "application/json", "user-agent": "streamproc"}
        if url.userinfo:
            self._headers["authorization"] = f"Basic {b64encode(f'{url.username}:{url.password}'.encode()).decode()}"
        # A bare transport: `httpx.Client` logs every URL, and sends through whatever proxy the environment names.
        self._transport = httpx.HTTPTransport(verify=ssl.create_default_context(cafile=hook.certificate))

    def send(self, delivery: Delivery) -> Failure | None:
        content = content_of(delivery)
        request = httpx.Request(
            "POST",
            self.url,
            headers=self._headers | signed_headers(self._keys, delivery.id, int(time.time()), content),
            content=content,
            extensions={"timeout": httpx.Timeout(settings.REQUEST_TIMEOUT_S).as_dict()},
        )
        try:
            response = self._transport.handle_request(request)
        except (httpx.ConnectError, httpx.ConnectTimeout, UnicodeError) as error:
            return Failure("away", f"the receiver is out of reach: {why_unreachable(error)}.")
        except httpx.TransportError as error:
            return Failure("refused", f"the receiver did not take an event: {why_unreachable(error)}.")
        response.close()  # Unread, however long it is.
        return None if response.is_success else _failure(response)


def _failure(response: httpx.Response) -> Failure:
    answered = f"the receiver answered {response.status_code}"
    if response.status_code == HTTPStatus.GONE:
        return Failure("gone", f"{answered}, so it gets nothing more until `watch` starts again.")
    asked = response.headers.get("retry-after", "")
    wait = min(float(asked), settings.MAX_RETRY_AFTER_S) if asked.isdecimal() else 0
    if response.status_code in _BUSY:
        return Failure("away", f"{answered}.", wait)
    remedy = "redirects are not followed, so give the new url" if response.is_redirect else "check its url and secret"
    return Failure("refused", f"{answered}." if response.is_server_error else f"{answered}; {remedy}.", wait)
