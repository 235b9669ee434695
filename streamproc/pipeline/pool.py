"""Running jobs in child processes, so that a decoder that crashes or hangs costs one job."""

import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from queue import SimpleQueue
from typing import Any, NamedTuple, Self, TypeVar

from streamproc.errors import MediaError, StreamprocError, unreadable
from streamproc.media.heartbeat import STALLED
from streamproc.settings.archive import MOST_STALLS

Result = TypeVar("Result")
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
_HUNG = "reading it took too long and was stopped; if the machine was asleep or busy, run again"


class _Handlers(NamedTuple):
    on_result: Callable[[Any], None]
    on_failure: Callable[[str], None]
    subject: tuple[object, ...]
    """The first argument: for a scan, its file."""


class Pool:
    """A `Runner` with one process to a core, started by the first job."""

    def __init__(self, processes: int | None, make_context: Callable[[], object]) -> None:
        """`make_context` is called for the first job, may raise, and gives every job its first argument."""
        self._processes, self._make_context = processes, make_context
        self._pool: Any = None
        self._pending: dict[Future[Any], _Handlers] = {}
        self._finished: SimpleQueue[Future[Any]] = SimpleQueue()
        self._stalls: Counter[object] = Counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.stop()
            self._pool.join()

    def start_early(self, modules: Iterable[str], most: int | None = None) -> None:
        """Let up to `most` processes import what the jobs will need, while this one imports what it needs."""
        self._start(most)
        for module in modules:
            self._pool.schedule(_import, (module,))

    def submit(
        self,
        job: Callable[..., Result],
        arguments: tuple[object, ...],
        timeout: float,
        on_result: Callable[[Result], None],
        on_failure: Callable[[str], None],
    ) -> None:
        context = self._context
        if not self._pool:
            self._start()
        future = self._pool.schedule(job, (context, *arguments), timeout=timeout)
        self._pending[future] = _Handlers(on_result, on_failure, arguments[:1])
        future.add_done_callback(self._finished.put)

    def wait_for_room(self) -> None:
        while len(self._pending) >= 3 * (self._processes or 1):
            self._handle_next()

    def wait_for_all(self) -> None:
        while self._pending:
            self._handle_next()

    @cached_property
    def _context(self) -> object:
        return self._make_context()

    def _start(self, most: int | None = None) -> None:
        import loky.backend
        import pebble

        allowed = self._processes or loky.cpu_count()
        self._processes = min(allowed, most or allowed)
        # Unlike "spawn", loky does not run the user's script again in each child.
        context = loky.backend.get_context("loky")
        self._pool = pebble.ProcessPool(self._processes, initializer=_use_one_thread, context=context)
        with _interrupts_ignored():
            self._pool.schedule(int)  # The first job starts the processes.

    def _handle_next(self) -> None:
        future = self._finished.get()
        handlers = self._pending.pop(future)
        if future.cancelled():
            handlers.on_failure(_HUNG)
        elif (error := future.exception()) is None:
            handlers.on_result(future.result())
        elif getattr(error, "exitcode", None) == STALLED:
            self._count_stall(handlers.subject)
            handlers.on_failure(_HUNG)
        else:
            handlers.on_failure(_cause(error))

    def _count_stall(self, subject: tuple[object, ...]) -> None:
        """A long file has hundreds of stretches, and waiting for each to hang would take all day."""
        self._stalls[subject] += 1
        if self._stalls[subject] >= MOST_STALLS:
            for future in [future for future, handlers in self._pending.items() if handlers.subject == subject]:
                future.cancel()


def _cause(error: BaseException) -> str:
    from concurrent.futures.process import BrokenProcessPool

    from pebble import ProcessExpired

    if isinstance(error, MediaError):
        return str(error)
    if isinstance(error, TimeoutError):
        return _HUNG
    if isinstance(error, ProcessExpired):
        return f"the process that read it died (exit code {error.exitcode}); if memory is short, lower --jobs"
    if isinstance(error, BrokenProcessPool):
        raise StreamprocError("The worker processes have died. Run again; if memory is short, lower --jobs.")
    if isinstance(error, OSError):
        return unreadable(error)
    return f"reading it failed ({type(error).__name__}: {error}); please report this"


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Children inherit this, so Ctrl-C does not break into their imports."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _import(module: str) -> None:
    import_module(module)


def _use_one_thread() -> None:
    # Set before NumPy and OpenCV load, which the first job brings about.
    os.environ.update(ONE_THREAD)
