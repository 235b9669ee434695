"""Ending a process whose reading has stopped, however long its whole job may take."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from streamproc import settings

STALLED = 75
"""The exit status of such a process."""
_has_beaten = False


def beat() -> None:
    """A piece of a file has been read."""
    global _has_beaten
    _has_beaten = True


@contextmanager
def watched() -> Iterator[None]:
    """For jobs in child processes: a hung decoder cannot be stopped in any other way."""
    done = threading.Event()

    def watch() -> None:
        global _has_beaten
        # It asks for any beat since the last look, not for a recent one, so a machine may sleep in between.
        while not done.wait(settings.JOB_TIMEOUT_S):
            if not _has_beaten:
                os._exit(STALLED)
            _has_beaten = False

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
