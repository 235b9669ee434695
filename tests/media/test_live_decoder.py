import io

import av
import pytest

from streamproc.media.live_decoder import LiveDecoder
from streamproc.media.stream import Stream
from tests.cameras import RATE, scene
from tests.support import difference


@pytest.mark.parametrize("codec", ["libx264", "libx265"])
def test_no_frame_comes_from_a_damaged_group_and_the_next_is_whole(codec):
    with av.open(io.BytesIO(scene("grace", codec) * 7)) as container:
        decoder = LiveDecoder(Stream(container.streams.video[0].codec_context, RATE, 0, iter(())))
        packets = [bytes(packet) for packet in container.demux() if packet.size]
    frames = []
    for number, data in enumerate(packets):
        content = data[: len(data) * 6 // 10] if number in (10, 20, 30, 40, 50) else data
        # Made by size, it has the padding that the decoder reads into.
        (packet := av.Packet(len(content))).update(content)
        packet.pts, packet.is_keyframe = number * 1000 // RATE, number % RATE == 0
        frames += decoder.decode(packet)
    assert [round(frame.time * RATE) for frame in frames] == [*range(10), *range(60, 70)]
    assert max(difference(a.image(), b.image()) for a, b in zip(frames[:10], frames[10:], strict=True)) == 0
