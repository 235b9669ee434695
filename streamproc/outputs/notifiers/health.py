"""How a notifier is doing, told to Prometheus and to the log. Nothing here holds an address, a secret or a name."""

import socket
import ssl
import time

from prometheus_client import Counter, Gauge

from streamproc.notices import log
from streamproc.settings import connections as settings

_OUTCOMES = Counter(
    "streamproc_notifications", "Events delivered, events dropped, and attempts that failed.", ["notifier", "outcome"]
)
_UP = Gauge("streamproc_notifier_up", "0 while the last attempt has failed.", ["notifier"])
_WAITING = Gauge("streamproc_notifications_waiting", "Events that are not delivered yet.", ["notifier"])


class Health:
    def __init__(self, key: str) -> None:
        """`key` is the notifier's place in the configuration, such as `webhooks.1`."""
        self._key = key
        self.delivered, self._failed, self._dropped = (
            _OUTCOMES.labels(key, outcome) for outcome in ("delivered", "failed", "dropped")
        )
        self.waiting, self._up = _WAITING.labels(key), _UP.labels(key)
        self._up.set(1)
        self._told: dict[str, float] = {}
        self._owes_good_news = False

    def working(self) -> None:
        self._up.set(1)
        if self._owes_good_news:
            self._owes_good_news = False
            log.info("%s works again.", self._key)

    def failed(self, problem: str) -> None:
        self._up.set(0)
        self._failed.inc()
        self._owes_good_news |= self.warn(problem)

    def dropped(self, count: int, why: str) -> None:
        if count:
            self._dropped.inc(count)
            self.warn(f"events were dropped, since {why}.")

    def warn(self, text: str) -> bool:
        """False if it was said a short while ago, and so not again."""
        now = time.monotonic()
        if text in self._told and now - self._told[text] < settings.REPEATED_NOTICE_S:
            return False
        self._told[text] = now
        log.warning("%s: %s", self._key, text)
        return True


def why_unreachable(error: BaseException | None) -> str:
    """In our own words, since an exception's may quote the address."""
    while error is not None and not isinstance(error, OSError):
        error = error.__cause__ or error.__context__
    if isinstance(error, ssl.SSLCertVerificationError):
        return "its certificate is not trusted for that host name; give its authority's file as `certificate`"
    if isinstance(error, ssl.SSLError):
        return "TLS failed; check the scheme and the port"
    if isinstance(error, socket.gaierror):
        return "its host name is not known"
    if isinstance(error, ConnectionRefusedError):
        return "it refuses connections; check that it runs, and the port"
    if isinstance(error, TimeoutError):
        return "it does not answer"
    return "the connection failed"
