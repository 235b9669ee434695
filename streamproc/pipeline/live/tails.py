"""Sparing the decoder the last moments before each key frame, while nobody is in view.

Nothing builds on those pictures, and they are too short to hide a visit. Decoding is most of an idle camera's cost.
"""

from streamproc.pipeline.live.receiver import Arrival
from streamproc.settings import live


class Tails:
    def __init__(self) -> None:
        self._key_time = self._next_key_time = float("inf")
        self._held: list[Arrival] = []

    def without_tails(self, arrivals: list[Arrival], is_idle: bool) -> list[Arrival]:
        """Packets are held back while a key frame is about due. If it does not come, they are given after all."""
        given: list[Arrival] = []
        for arrival in arrivals:
            is_key = arrival.packet is not None and arrival.packet.is_keyframe
            if is_key:
                self._next_key_time, self._key_time = 2 * arrival.time - self._key_time, arrival.time
                self._held.clear()
            self._held.append(arrival)
            due_in = self._next_key_time - arrival.time
            # A group of pictures must not be all tail.
            tail = min(live.IDLE_TAIL_S, (self._next_key_time - self._key_time) / 3)
            if is_key or not is_idle or not -live.ROUND_S < due_in <= tail:
                given += self._held
                self._held.clear()
        return given
