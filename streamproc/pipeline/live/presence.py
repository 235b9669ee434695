"""From pulses to the events `online` and `offline`."""

from collections.abc import Callable
from typing import NamedTuple

from streamproc.events import Event
from streamproc.pipeline.live.messages import Pulse
from streamproc.settings import live


class _Known(NamedTuple):
    is_online: bool
    since: float
    until: float
    """By the reader's clock."""
    heard: float


class CameraPresence:
    def __init__(self, emit: Callable[[Event, None], None], clock: Callable[[], float]) -> None:
        self._emit, self._clock = emit, clock
        self._cameras: dict[str, _Known] = {}

    def hear(self, pulse: Pulse) -> None:
        name, is_online = pulse.camera.name, not pulse.problem
        known = self._cameras.get(name)
        # An earlier spell may be told again, and late.
        if known and pulse.start < known.since and self._clock() - known.heard < live.SILENT_S:
            return
        self._cameras[name] = _Known(is_online, pulse.start, pulse.end, self._clock())
        if not known or known.is_online != is_online:
            since = max(pulse.start, known.until if known else 0)
            self._emit(Event("online" if is_online else "offline", since, name, problem=pulse.problem), None)

    def tick(self) -> None:
        for name, known in self._cameras.items():
            if known.is_online and self._clock() - known.heard > live.SILENT_S:
                self._cameras[name] = known._replace(is_online=False)
                self._emit(Event("offline", known.until, name, problem="is not being watched"), None)
