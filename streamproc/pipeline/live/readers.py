"""Keeping the reader processes alive. A decoder that crashes or hangs costs its process's cameras a few seconds."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import get_args

from streamproc import metrics
from streamproc.config.cameras import Camera
from streamproc.notices import Trouble, log
from streamproc.pipeline.live.messages import Finished, Pulse, Report, Tally
from streamproc.pipeline.pool import ONE_THREAD
from streamproc.pipeline.tools import Tools
from streamproc.settings import live
from streamproc.types import Status

_COMMAND = [sys.executable, "-P", "-m", "streamproc.pipeline.live.reader"]
# A proxy for the internet must not get a camera's password and pictures.
_ENVIRONMENT = ONE_THREAD | {"no_proxy": "*"}


def share_out(cameras: Mapping[str, Camera], processes: int) -> list[dict[str, Camera]]:
    named = list(cameras.items())
    return [dict(named[first::processes]) for first in range(min(processes, len(named)))]


class ReaderProcess:
    def __init__(self, tools: Tools, cameras: dict[str, Camera], deliver: Callable[[Report | Pulse], None]) -> None:
        self._tools, self._cameras, self._deliver = tools, cameras, deliver
        self._troubles = {name: Trouble(f"Camera {name} is back.") for name in cameras}
        self._stopping, self._starting = threading.Event(), threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._heard = time.monotonic()
        for name in cameras:
            self._show_state(name, up=False)
            for status in get_args(Status):
                metrics.DECISIONS.labels(name, status)
            for counter in metrics.CAMERA_COUNTS.values():
                counter.labels(name)

    @property
    def problems(self) -> list[str]:
        return [trouble.message for trouble in self._troubles.values() if trouble.message]

    def run(self) -> None:
        """Until it is stopped, or its cameras are all files that have ended."""
        while (child := self._start()) is not None:
            with suppress(BrokenPipeError), child:
                try:
                    self._listen(child)
                except BaseException:
                    child.kill()
                    raise
            for name in self._cameras:
                self._show_state(name, up=False)
            if not child.returncode or self._stopping.is_set():
                return
            log.warning("The reader of %s died (exit code %d).", self._names, child.returncode)
            self._give_up_files()
            self._stopping.wait(live.RETRY_S[1])

    def _give_up_files(self) -> None:
        """Played again, their appearances would be recorded twice."""
        for name, camera in list(self._cameras.items()):
            if isinstance(camera.url, Path) and not camera.loop:
                self._troubles[name].set(f"Camera {name} was not played to its end, since its reader died.")
                del self._cameras[name]

    def stop(self) -> None:
        with self._starting, suppress(BrokenPipeError):
            self._stopping.set()
            if self._child and self._child.stdin:
                self._child.stdin.close()

    def kill_if_hung(self) -> None:
        if self._child and self._child.poll() is None and time.monotonic() - self._heard > live.READER_SILENT_S:
            log.warning("The reader of %s has hung.", self._names)
            self._child.kill()

    @property
    def _names(self) -> str:
        return ", ".join(self._troubles)

    def _start(self) -> subprocess.Popen[bytes] | None:
        with self._starting:
            if self._stopping.is_set() or not self._cameras:
                return None
            self._heard = time.monotonic()
            # In its own session, Ctrl-C does not reach it.
            self._child = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ENVIRONMENT,
                start_new_session=True,
            )
            assert self._child.stdin
            with suppress(BrokenPipeError):
                pickle.dump((self._tools, self._cameras), self._child.stdin)
                self._child.stdin.flush()
            return self._child

    def _listen(self, child: subprocess.Popen[bytes]) -> None:
        assert child.stdout
        while True:
            try:
                message = pickle.load(child.stdout)
            except (EOFError, pickle.UnpicklingError):
                child.wait()
                return
            self._heard = time.monotonic()
            self._handle(message)

    def _handle(self, message: Report | Pulse | Tally | Finished | str) -> None:
        if isinstance(message, str):
            log.warning("%s", message)
        elif isinstance(message, Finished):
            self._show_state(message.camera, up=False)
            del self._cameras[message.camera]
        elif isinstance(message, Tally):
            for name, count in message.counts.items():
                metrics.CAMERA_COUNTS[name].labels(message.camera).inc(count)
            for stage, seconds in message.seconds.items():
                metrics.STAGE_SECONDS.labels(stage).observe(seconds)
        else:
            if isinstance(message, Pulse):
                name = message.camera.name
                self._troubles[name].set(message.problem and f"Camera {name} {message.problem}.")
                self._show_state(name, not message.problem, message.frame_rate, message.lag)
            self._deliver(message)

    @staticmethod
    def _show_state(name: str, up: bool, frame_rate: float = 0.0, lag: float = 0.0) -> None:
        for gauge, value in ((metrics.CAMERA_UP, up), (metrics.FRAME_RATE, frame_rate), (metrics.LAG, lag)):
            gauge.labels(name).set(value)
