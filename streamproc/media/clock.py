"""From a stream's timestamps to the wall clock.

Arrival times jitter, and come in bursts; timestamps are even, but drift, jump and wrap. So a
packet's time is its timestamp plus the least delay of the last moments.
"""

from collections import deque

from streamproc.settings import live


class Clock:
    def __init__(self) -> None:
        self._delays: deque[tuple[float, float]] = deque()
        """Readings of `_flowed` and their delays, both ascending: the first is the window's least."""
        self._previous = self._arrived = self._flowed = 0.0

    def time_of(self, stamp: float | None, arrival: float) -> float:
        """Never later than `arrival`."""
        if stamp is None:
            return arrival
        if stamp < self._previous - live.CLOCK_JUMP_S:
            self._delays.clear()
        self._flowed += min(abs(arrival - self._arrived), live.CLOCK_STALL_S)
        self._previous, self._arrived, delay = stamp, arrival, arrival - stamp
        while self._delays and self._delays[-1][1] >= delay:
            self._delays.pop()
        self._delays.append((self._flowed, delay))
        while self._delays[0][0] < self._flowed - live.CLOCK_WINDOW_S:
            self._delays.popleft()
        return min(arrival, stamp + self._delays[0][1])
