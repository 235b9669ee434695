"""From a stream's timestamps to the wall clock.

Arrival times jitter, and come in bursts; timestamps are even, but drift, jump and wrap. So a
packet's time is its timestamp plus the least delay of the last few seconds.
"""

from collections import deque

from streamproc.settings import live


class Clock:
    def __init__(self) -> None:
        self._delays: deque[tuple[float, float]] = deque()
        """Arrivals and their delays, both ascending: the first is the window's least."""
        self._previous = float("-inf")

    def time_of(self, stamp: float | None, arrival: float) -> float:
        """Never later than `arrival`."""
        if stamp is None:
            return arrival
        if stamp < self._previous - live.CLOCK_JUMP_S:
            self._delays.clear()
        self._previous, delay = stamp, arrival - stamp
        while self._delays and self._delays[-1][1] >= delay:
            self._delays.pop()
        self._delays.append((arrival, delay))
        while self._delays[0][0] < arrival - live.CLOCK_WINDOW_S:
            self._delays.popleft()
        return min(arrival, stamp + self._delays[0][1])
