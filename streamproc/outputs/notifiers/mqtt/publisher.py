"""The thread that keeps the broker up to date, and connects again whenever it must."""

import threading
import time
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from streamproc.config.connections import Mqtt
from streamproc.errors import LibraryError
from streamproc.events import Event
from streamproc.library import roster
from streamproc.library.database import open_library
from streamproc.outputs.listings import event_record
from streamproc.outputs.notifiers.health import Health
from streamproc.outputs.notifiers.mqtt.board import Board, as_json
from streamproc.outputs.notifiers.mqtt.broker import Broker, BrokerError, connected
from streamproc.outputs.notifiers.mqtt.topics import Topics
from streamproc.outputs.notifiers.selection import Selection, warn_of_unknown_names
from streamproc.settings import connections as settings


class Publisher:
    def __init__(self, mqtt: Mqtt, cameras: Collection[str], library: Path) -> None:
        warn_of_unknown_names("mqtt", mqtt, cameras, library)
        self._mqtt, self._library, self._topics = mqtt, library, Topics(mqtt)
        self._selection, self._health = Selection(mqtt), Health("mqtt")
        self._board = Board(mqtt, self._selection, cameras)
        # Both with the time of their arrival. The board hears of every event; `_unsent` has those to publish.
        self._news: deque[tuple[float, Event]] = deque()
        self._unsent: list[tuple[float, Event]] = []
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="mqtt", daemon=True)
        self._thread.start()

    def notify(self, event: Event) -> None:
        # A lost `ended` would leave someone present for good, so past the limit it is the others that go.
        if len(self._news) < settings.WAITING_EVENTS or event.kind in ("ended", "online", "offline"):
            self._news.append((time.monotonic(), event))
        else:
            self._health.dropped(1, "they came faster than the broker took them")

    def close(self) -> None:
        self._closing.set()
        self._thread.join(settings.CLOSING_S)

    def _run(self) -> None:
        wait, longest = settings.RECONNECT_S
        while True:
            began = time.monotonic()
            try:
                # Always the same id: the broker then ends a dead connection, and publishes its will, before this one.
                with connected(self._mqtt, self._topics.node, self._topics.status) as broker:
                    return self._serve(broker)
            except BrokerError as error:
                self._health.failed(str(error))
            self._catch_up()
            if time.monotonic() - began > longest:
                wait = settings.RECONNECT_S[0]
            if self._closing.wait(wait):
                return None
            wait = min(2 * wait, longest)

    def _serve(self, broker: Broker) -> None:
        broker.subscribe(self._topics.filters())
        self._catch_up()
        # The state comes first, so that what a crash left behind never shows as current.
        self._publish_board(broker)
        broker.publish(self._topics.status, b"online", retain=True)
        self._health.working()
        due = 0.0
        while not self._closing.is_set():
            if self._news or time.monotonic() >= due:
                self._publish_news(broker)
                due = time.monotonic() + settings.ROSTER_S
            broker.serve()
        self._publish_news(broker)
        self._board.close()
        self._publish_board(broker)
        broker.publish(self._topics.status, b"offline", retain=True)

    def _publish_news(self, broker: Broker) -> None:
        self._catch_up()
        self._publish_board(broker)
        for _, event in self._unsent:
            if event.picture:
                # Before its event, so that an automation finds it there.
                self._board.show(topic := self._topics.camera(event.camera, "picture"), event.picture)
                broker.retain(topic, event.picture)
            payload = as_json(event_type=event.kind, **event_record(event))
            broker.publish(self._topics.camera(event.camera, "event"), payload)
        broker.flush()
        self._health.delivered.inc(len(self._unsent))
        self._health.waiting.set(0)
        self._unsent.clear()

    def _publish_board(self, broker: Broker) -> None:
        wanted = self._board.messages()
        for topic in [topic for topic in broker.retained if topic not in wanted]:
            broker.retain(topic, b"")
        for topic, payload in wanted.items():
            broker.retain(topic, payload)

    def _catch_up(self) -> None:
        """With the events, and with the library. If that cannot be read, what it last said holds."""
        news = [self._news.popleft() for _ in range(len(self._news))]
        unsent = self._unsent + [(at, chosen) for at, event in news for chosen in self._selection.admit(event)]
        with suppress(LibraryError), open_library(self._library) as db:
            self._board.read(db)
            unsent = [(at, allowed) for at, event in unsent if (allowed := roster.screened(db, event))]
        for _, event in news:
            self._board.note(event)
        oldest = time.monotonic() - settings.STALE_EVENT_S
        self._unsent = [(at, event) for at, event in unsent[-settings.WAITING_EVENTS :] if at > oldest]
        self._health.dropped(len(unsent) - len(self._unsent), "the broker was away for too long")
        self._health.waiting.set(len(self._unsent))
