"""Staying connected to one camera, in a thread that only receives, so that nothing waits in the network."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

import av

from streamproc.config.cameras import Camera
from streamproc.errors import MediaError
from streamproc.media import stream
from streamproc.media.stream import LoginError, Stream
from streamproc.settings import live


class Arrival(NamedTuple):
    stream: Stream
    packet: "av.Packet[Any] | None"
    """None at the stream's end."""
    number: int
    """A gap in these means that the queue overflowed."""
    at: float
    """By the monotonic clock."""

    @property
    def time(self) -> float:
        return (self.packet.pts or 0) / 1000 if self.packet is not None else float("inf")


class Receiver:
    def __init__(self, camera: Camera, stop: threading.Event) -> None:
        self._camera, self._stop = camera, stop
        self._waiting: deque[Arrival] = deque(maxlen=live.WAITING_PACKETS)
        self._received = 0
        self.problem: str | None = None
        self.connections = 0
        self.has_ended = False
        """Only a file does."""
        threading.Thread(target=self._run, name="receiver", daemon=True).start()

    def take(self, least_wait: float) -> list[Arrival]:
        """All that has arrived, once the first has waited this long."""
        if not self._waiting or time.monotonic() - self._waiting[0].at < least_wait:
            return []
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def _run(self) -> None:
        is_file = isinstance(self._camera.source, Path)
        for pause in self._pauses():
            began = time.monotonic()
            try:
                self._receive()
                if not is_file:
                    self.problem = stream.ENDED
            except LoginError as error:
                self.problem, pause = str(error), live.REFUSED_RETRY_S
            except MediaError as error:
                self.problem = f"cannot be played: {error}" if is_file else str(error)
            except Exception as error:
                # Its text may hold the URL.
                self.problem = f"cannot be read ({type(error).__name__}); please report this"
            self.has_ended = is_file and not self._camera.loop
            if self.has_ended or self._stop.wait(pause - (0 if self.problem else time.monotonic() - began)):
                return

    def _pauses(self) -> Iterator[float]:
        """Short after a connection that gave something; longer as attempts fail."""
        pause, longest = live.RETRY_S
        while True:
            before = self._received
            yield pause
            pause = live.RETRY_S[0] if self._received > before else min(2 * pause, longest)

    def _receive(self) -> None:
        before = self._received
        with self._open() as opened:
            self.connections += 1
            for packet in opened.packets:
                if self._stop.is_set():
                    return
                self.problem = None
                self._put(opened, packet)
            if self._received == before:
                raise MediaError("sends no video")
            self._put(opened, None)

    def _put(self, opened: Stream, packet: "av.Packet[Any] | None") -> None:
        self._received += 1
        self._waiting.append(Arrival(opened, packet, self._received, time.monotonic()))

    def _open(self) -> AbstractContextManager[Stream]:
        camera, source = self._camera, self._camera.source
        if isinstance(source, Path):
            return stream.play(source)
        return stream.connect(source, camera.transport, camera.certificate)
