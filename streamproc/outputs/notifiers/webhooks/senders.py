"""Sending each receiver its backlog, with retries."""

import hashlib
import random
import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from streamproc.config import Config
from streamproc.events import Event
from streamproc.outputs.notifiers.health import Health
from streamproc.outputs.notifiers.selection import Selection, warn_of_unknown_names
from streamproc.outputs.notifiers.webhooks.backlog import Backlog
from streamproc.outputs.notifiers.webhooks.receiver import Failure, Receiver
from streamproc.settings import connections as settings


class Senders:
    def __init__(self, config: Config, library: Path) -> None:
        self._senders: list[_Sender] = []
        uses: Counter[str] = Counter()
        for number, hook in enumerate(config.webhooks, 1):
            key, receiver = f"webhooks.{number}", Receiver(hook)
            warn_of_unknown_names(key, hook, config.cameras, library)
            # The outbox knows a receiver by its URL, so that editing the list sends nobody another's events.
            uses[url := str(receiver.url)] += 1
            hashed = hashlib.sha256(f"{uses[url]} {url}".encode()).hexdigest()[:16]
            health = Health(key)
            self._senders.append(_Sender(receiver, Selection(hook), Backlog(library, hashed, health), health))

    def notify(self, event: Event) -> None:
        for sender in self._senders:
            sender.notify(event)

    def close(self) -> None:
        began = time.monotonic()
        for sender in self._senders:
            sender.close()
        _join((sender.thread for sender in self._senders), began + settings.FAREWELL_S)
        for sender in self._senders:
            sender.abandon()
        _join((sender.backlog.thread for sender in self._senders), began + settings.CLOSING_S)


class _Retry(NamedTuple):
    failures: int = 0
    due: float = 0.0

    def after(self, failure: Failure, waits: Sequence[float]) -> "_Retry":
        wait = max(waits[min(self.failures, len(waits) - 1)], failure.retry_after)
        return _Retry(self.failures + 1, time.monotonic() + wait * random.uniform(1, 1 + settings.JITTER))


class _Sender:
    """While the receiver is away, all deliveries wait, in order. One that it refuses waits alone."""

    def __init__(self, receiver: Receiver, selection: Selection, backlog: Backlog, health: Health) -> None:
        self._receiver, self._selection, self.backlog, self._health = receiver, selection, backlog, health
        self._away = _Retry()
        self._refused: dict[str, _Retry] = {}
        self._news, self._closing = threading.Event(), threading.Event()
        self._is_gone = self._is_abandoned = False
        self.thread = threading.Thread(target=self._run, name="webhook", daemon=True)
        self.thread.start()

    def notify(self, event: Event) -> None:
        for admitted in () if self._is_gone else self._selection.admit(event):
            self.backlog.add(admitted)
            self._news.set()

    def close(self) -> None:
        """Its thread sends what is due, and ends."""
        self._closing.set()
        self._news.set()

    def abandon(self) -> None:
        """Whatever is not delivered by now is left to the next `watch`."""
        self._is_abandoned = True
        self.backlog.close()

    def _run(self) -> None:
        while True:
            self._news.clear()
            is_last = self._closing.is_set()
            self._send_due()
            if is_last:
                return
            if self._away.failures:
                self._closing.wait(self._away.due - time.monotonic())
            else:
                dues = [retry.due - time.monotonic() for retry in self._refused.values()]
                self._news.wait(min(dues, default=settings.OUTBOX_TRIM_S))

    def _send_due(self) -> None:
        waiting = self.backlog.waiting()
        self._health.waiting.set(len(waiting))
        self._refused = {id_: self._refused[id_] for id_ in waiting if id_ in self._refused}
        if len(self._refused) == len(waiting):
            self._away = _Retry()  # The delivery that found the receiver away has been dropped.
        for id_ in waiting:
            if self._is_abandoned or self._away.due > time.monotonic():
                return
            if self._refused.get(id_, _Retry()).due <= time.monotonic():
                self._attempt(id_)

    def _attempt(self, id_: str) -> None:
        retry, away = self._refused.pop(id_, _Retry()), self._away
        self._away = _Retry()
        if self._is_gone:
            self._finish(id_)
            self._health.dropped(1, "the receiver wants no more")
        elif (delivery := self.backlog.load(id_)) is None:
            self._health.waiting.dec()
        elif (failure := self._receiver.send(delivery)) is None:
            self._finish(id_)
            self._health.delivered.inc()
            self._health.working()
        else:
            self._health.failed(failure.problem)
            self._is_gone = failure.kind == "gone"
            if failure.kind == "away":
                self._away = away.after(failure, settings.RECEIVER_RETRY_S)
            else:
                self._refused[id_] = retry if self._is_gone else retry.after(failure, settings.DELIVERY_RETRY_S)

    def _finish(self, id_: str) -> None:
        self.backlog.finish(id_)
        self._health.waiting.dec()


def _join(threads: Iterable[threading.Thread], deadline: float) -> None:
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
