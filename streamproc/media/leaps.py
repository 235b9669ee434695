"""Leaving out the frames just before a key frame, on which nothing builds, while nobody is in view.

A second decoder reads the key frame first. If someone has come, the first goes on from where it stood.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import chain, islice, takewhile, tee
from typing import Any, TypeAlias

import av

from streamproc import settings
from streamproc.media.decoder import Decoder, Stamped

Packet: TypeAlias = "av.Packet[Any]"


class _Run:
    """One decoder's pictures, from a key frame on."""

    def __init__(self, decoder: Decoder, packets: Iterator[Packet]) -> None:
        """`packets` must be a `tee`, which can be copied to look ahead."""
        self.decoder, self._packets = decoder, packets
        # Not read through `self`: the cycle would keep the decoder's pictures in memory after the stretch.
        ends_before: list[Packet] = []
        self.end_before = ends_before.append
        self.pictures = decoder.pictures(takewhile(lambda packet: packet not in ends_before, packets))

    def last_key_frame(self, earliest: int, latest: int) -> "Packet | None":
        """Among the packets to come, between these stamps, and with some to leave out before it."""
        found = None
        for number, packet in enumerate(islice(copy(self._packets), settings.LOOKAHEAD_PACKETS)):
            if packet.pts is None:
                continue
            if (packet.pts if packet.dts is None else packet.dts) > latest:
                break
            if packet.is_keyframe and packet.pts <= earliest:
                break  # The timestamps start afresh.
            if packet.is_keyframe and packet.pts <= latest and number >= settings.FEWEST_SKIPPED_PACKETS:
                found = packet
        return found

    def branch(self, decoder: Decoder, key: Packet) -> "tuple[_Run, Stamped] | None":
        """A run from that key frame on, and its first picture. None if that alone gives none, as with intra refresh."""
        before = sum(1 for _ in takewhile(lambda packet: packet is not key, copy(self._packets)))
        packets = copy(self._packets)
        next(islice(packets, before, before), None)
        run = _Run(decoder, packets)
        first = next((one for one in run.pictures if one.pts is None or one.pts >= (key.pts or 0)), None)
        if not first or first.pts != key.pts or not first.picture.key_frame or first.picture.is_corrupt:
            return None
        run.pictures = chain([first], run.pictures)
        return run, first


def leaping(
    packets: Iterable[Packet],
    decoder: Decoder,
    second_decoder: Callable[[], Decoder],
    reach: Callable[[int], int],
    is_empty: Callable[[Stamped], bool],
) -> Iterator[Stamped]:
    """`reach` gives the latest stamp to which one may leap from a stamp. Both ends must be `is_empty`."""
    run, spare, wait_until = _Run(decoder, tee(packets, 1)[0]), None, float("-inf")
    while True:
        following = None
        for stamped in run.pictures:
            yield stamped
            if following or stamped.pts is None or stamped.pts < wait_until:
                continue
            if (key := run.last_key_frame(stamped.pts, reach(stamped.pts))) is None or key.pts is None:
                continue
            if not is_empty(stamped):
                wait_until = key.pts
                continue
            spare = spare or second_decoder()
            if not (branch := run.branch(spare, key)):
                wait_until = float("inf")
                continue
            following, first = branch
            run.end_before(key)
            if is_empty(first):
                break
        if not following:
            return
        run, spare = following, run.decoder
