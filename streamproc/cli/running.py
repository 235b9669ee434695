"""What our programs share: how errors become messages and exit statuses, notices, and stopping."""

import io
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from streamproc.cli.terminal import say
from streamproc.errors import StreamprocError, UsageError
from streamproc.notices import log


def run_program(program: Callable[[], object]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file name that is not UTF-8 comes out as an escape, which JSON reads back.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            program()
        finally:
            sys.stdout.flush()
    except StreamprocError as error:
        say(*" ".join([str(error), *getattr(error, "__notes__", ())]).split("\n"))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            say(f"{error.filename or 'The output'} cannot be used: {error.strerror}.")
        # Python would try to flush again as it exits.
        os._exit(1)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # The log may be on the disk that is full.
        with suppress(OSError):
            say(record.getMessage())


def show_notices() -> None:
    log.handlers, log.propagate = [_Notices()], False
    log.setLevel(logging.INFO)


@contextmanager
def stop_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Ctrl-C, SIGTERM and a closed terminal call `stop`. A second Ctrl-C does not wait."""

    def handle(number: int, _frame: object) -> None:
        if number == signal.SIGINT:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        stop()

    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup it is ignored already.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
