import io
from collections import Counter

import av
import pytest

from streamproc.media.stream import Stream
from streamproc.pipeline.live.pacing import Pacer
from streamproc.pipeline.live.receiver import Arrival
from streamproc.settings import live
from tests.cameras import RATE, scene


def play(seconds_a_look, seconds=30):
    """The lag of each frame given, and the counts, for a reader whose looks take this long."""
    with av.open(io.BytesIO(scene() * seconds)) as container:
        stream = Stream(container.streams.video[0].codec_context, RATE, 0, iter(()))
        packets = [packet for packet in container.demux() if packet.size]
    for number, packet in enumerate(packets):
        packet.pts = number * 1000 // RATE
    waiting = [Arrival(stream, packet, number, packet.pts / 1000) for number, packet in enumerate(packets, 1)]
    now, counts, lags = [0.0], Counter(), []
    pacer = Pacer(counts, lambda: now[0])
    while waiting:
        now[0] += live.ROUND_S
        arrived = [arrival for arrival in waiting if arrival.time <= now[0]]
        del waiting[: len(arrived)]
        for frame in pacer.frames(arrived):
            lags.append(now[0] - frame.time)
            now[0] += seconds_a_look
    return lags, counts


def test_a_reader_with_time_drops_nothing():
    lags, counts = play(0.02)
    assert (len(lags), counts) == (300, {"frames": 300})


@pytest.mark.parametrize(("seconds_a_look", "decodes_all"), [(0.25, True), (3, False)])
def test_one_without_stays_live_and_counts_what_it_drops(seconds_a_look, decodes_all):
    lags, counts = play(seconds_a_look)
    assert max(lags) < live.TOO_LATE_S + seconds_a_look
    assert len(lags) > 20 / (seconds_a_look + live.ROUND_S)
    assert counts["dropped_looks"] > 50
    assert (counts["dropped_frames"] == 0) == decodes_all
