"""Starting, running and stopping a watch."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

from streamproc import metrics
from streamproc.addresses import Address
from streamproc.config import Config
from streamproc.errors import StreamprocError, UsageError
from streamproc.events import Event
from streamproc.metrics.server import serving_metrics
from streamproc.notices import Trouble
from streamproc.pipeline.live.claims import claimed
from streamproc.pipeline.live.messages import Pulse, Report
from streamproc.pipeline.live.readers import ReaderProcess, share_out
from streamproc.pipeline.live.threads import Threads
from streamproc.pipeline.tools import Tools
from streamproc.settings import live

if TYPE_CHECKING:
    from streamproc.pipeline.live.recorder import Recorder


class Subscriber(Protocol):
    def notify(self, event: Event) -> None: ...
    def close(self) -> None: ...


class Watch:
    """Cameras are watched within a `with` block. Leaving it closes and stores the open appearances.

    Iterating gives the events, until `stop` is called or every camera was a file that has ended.
    """

    def __init__(
        self,
        config: Config,
        library: Path | None,
        tools: Tools | None,
        processes: int,
        subscribe: Callable[[], Sequence[Subscriber]],
    ) -> None:
        """Without a `library`, it only reads cameras for a recorder elsewhere."""
        self._config, self._library, self._tools, self._processes = config, library, tools, processes
        self._subscribe = subscribe
        self._subscribers: Sequence[Subscriber] = ()
        self._events: deque[Event] = deque(maxlen=live.WAITING_EVENTS)
        self._news, self._done = threading.Event(), False
        self._stop_asked = False
        self._threads, self._stack = Threads(self.stop), ExitStack()
        self._troubles: list[Trouble] = []
        self._readers: list[ReaderProcess] = []
        self._reading: list[threading.Thread] = []
        self._losses: list[str] = []
        self._conductor: threading.Thread | None = None

    def __enter__(self) -> Self:
        # Each part is stopped before the one that it feeds.
        with ExitStack() as stack:
            stack.enter_context(serving_metrics(self._config.metrics, live.METRICS_PORT, self.problems))
            recorder = self._start_recorder(stack, self._library) if self._library else None
            if self._config.redis:
                deliver = self._start_redis(stack, self._config.redis, recorder)
            else:
                assert recorder
                deliver = recorder.take
            self._start_readers(stack, deliver, recorder)
            self._stack = stack.pop_all()
        self._conductor = self._threads.start(self._conduct)
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self.stop()
        assert self._conductor
        self._conductor.join()
        if self._threads.error and not kind:
            raise self._threads.error
        if self._losses and not kind:
            raise StreamprocError(" ".join(self._losses))

    def __iter__(self) -> Iterator[Event]:
        if not self._conductor:
            raise UsageError("A watch runs within a block: `with library.watch(...) as watch:`")
        while not self._done or self._events:
            self._news.wait(1)
            self._news.clear()
            while self._events:
                yield self._events.popleft()

    def stop(self) -> None:
        """Safe in any thread, and in a signal handler. The last events still come."""
        self._stop_asked = True

    def problems(self) -> list[str]:
        """What keeps the watch from doing its job. One camera of several that is down is not among them."""
        down = [problem for reader in self._readers for problem in reader.problems]
        all_down = down if len(down) == len(self._config.cameras) else []
        return [trouble.message for trouble in self._troubles if trouble.message] + all_down

    def _conduct(self) -> None:
        try:
            with self._stack:
                while not self._stop_asked and not self._files_have_ended():
                    threading.Event().wait(live.TICK_S)
        finally:
            self._done = True
            self._news.set()

    def _files_have_ended(self) -> bool:
        return bool(self._reading) and not any(thread.is_alive() for thread in self._reading)

    def _run(self, stack: ExitStack, work: Callable[[threading.Event], None]) -> None:
        stop = threading.Event()
        stack.callback(self._threads.start(partial(work, stop)).join)
        stack.callback(stop.set)

    def _start_recorder(self, stack: ExitStack, library: Path) -> "Recorder":
        from streamproc.pipeline.live.recorder import Recorder

        for camera in self._config.cameras:
            stack.enter_context(claimed(library, camera))
        recorder = Recorder(library, self._emit)
        self._subscribers = self._subscribe()
        for subscriber in self._subscribers:
            stack.callback(subscriber.close)
        self._troubles.append(recorder.keeper.trouble)
        stack.callback(self._note_loss, recorder.keeper.backlog.reports, "the library could not be written")
        stack.callback(self._threads.start(recorder.keeper.run).join)
        stack.callback(recorder.close)
        self._run(stack, recorder.follow_library)
        return recorder

    def _start_redis(
        self, stack: ExitStack, address: Address, recorder: "Recorder | None"
    ) -> Callable[[Report | Pulse], None]:
        from streamproc.pipeline.remote.downlink import Downlink
        from streamproc.pipeline.remote.uplink import Uplink

        if recorder:
            self._run(stack, Downlink(address, recorder).run)
        uplink = Uplink(address, recorder)
        self._troubles += [uplink.link.trouble, uplink.trouble]
        stack.callback(self._note_loss, uplink.backlog.reports, "no recorder took them")
        self._run(stack, uplink.run)
        return uplink.send

    def _start_readers(
        self, stack: ExitStack, deliver: Callable[[Report | Pulse], None], recorder: "Recorder | None"
    ) -> None:
        def tick(stop: threading.Event) -> None:
            while not stop.wait(live.TICK_S):
                for reader in self._readers:
                    reader.kill_if_hung()
                if recorder:
                    recorder.tick()

        self._run(stack, tick)
        if self._tools:
            shares = share_out(self._config.cameras, self._processes)
            self._readers = [ReaderProcess(self._tools, cameras, deliver) for cameras in shares]
        self._reading = [self._threads.start(reader.run) for reader in self._readers]
        stack.callback(self._note_unplayed)
        for thread in self._reading:
            stack.callback(thread.join)
        for reader in self._readers:
            stack.callback(reader.stop)

    def _emit(self, event: Event) -> None:
        if len(self._events) == self._events.maxlen:
            metrics.LOST.labels("events").inc()
        self._events.append(event)
        self._news.set()
        for subscriber in self._subscribers:
            subscriber.notify(event)

    def _note_loss(self, count: Callable[[], int], cause: str) -> None:
        if lost := count():
            self._losses.append(f"The latest state of {lost} appearance(s) is lost, since {cause}.")

    def _note_unplayed(self) -> None:
        if not self._stop_asked and any(reader.problems for reader in self._readers):
            self._losses.append("Not every file could be played.")
