"""Staying live: which of a camera's waiting packets are decoded, and which of its frames are looked at."""

import time
from collections import Counter
from collections.abc import Callable, Iterator

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.media.live_decoder import LiveDecoder
from streamproc.pipeline.live.receiver import Arrival
from streamproc.pipeline.live.tails import Tails
from streamproc.settings import live


class Pacer:
    """A late frame is not looked at, unless it is the newest. Later still, packets are not even decoded."""

    def __init__(
        self, counts: Counter[str], clock: Callable[[], float] = time.monotonic, hardware: str | None = None
    ) -> None:
        self._counts, self._clock, self._hardware = counts, clock, hardware
        self._decoder: LiveDecoder | None = None
        self._tails, self._number = Tails(), 0
        self._counted_to = float("-inf")
        self.lag = 0.0
        """Of the latest frame, from its packet's arrival."""

    def frames(self, arrivals: list[Arrival], is_idle: bool = False) -> Iterator[Frame]:
        """`is_idle` says that nobody is in view."""
        self._counts["frames"] += sum(arrival.packet is not None for arrival in arrivals)
        arrivals = self._tails.without_tails(arrivals, is_idle)
        first = self._first_worth_decoding(arrivals)
        newest_late = None
        for arrival in arrivals[:first]:
            self._count_dropped(arrival)
        for arrival in arrivals[first:]:
            for frame in self._decode(arrival):
                if newest_late:
                    self._count_dropped_look(newest_late.time)
                self.lag = self._clock() - arrival.at
                newest_late = frame if self.lag > live.LATE_S else None
                if not newest_late:
                    yield frame
        if newest_late:
            yield newest_late

    def _first_worth_decoding(self, arrivals: list[Arrival]) -> int:
        """When far behind, the latest key frame; with none, nothing."""
        if not arrivals or self._clock() - arrivals[0].at <= live.TOO_LATE_S:
            return 0
        keys = [index for index, arrival in enumerate(arrivals) if arrival.packet and arrival.packet.is_keyframe]
        return keys[-1] if keys else len(arrivals)

    def _decode(self, arrival: Arrival) -> list[Frame]:
        if not self._decoder or self._decoder.stream is not arrival.stream:
            self._decoder = LiveDecoder(arrival.stream, self._hardware)
        elif arrival.number != self._number + 1:
            self._decoder.drop()
        self._number = arrival.number
        frames = self._decoder.decode(arrival.packet)
        if self._decoder.waiting == "dropped":
            self._count_dropped(arrival)
        elif self._decoder.waiting == "damaged":
            self._counts["damaged_frames"] += 1
        return frames

    def _count_dropped(self, arrival: Arrival) -> None:
        if arrival.packet is not None:
            self._counts["dropped_frames"] += 1
            self._count_dropped_look(arrival.time)

    def _count_dropped_look(self, at: float) -> None:
        if abs(at - self._counted_to) >= settings.LOOK_INTERVAL_S:
            self._counts["dropped_looks"] += 1
            self._counted_to = at
