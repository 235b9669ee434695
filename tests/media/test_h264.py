import av
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sample.clips import encode, frames
from streamproc.media.h264 import FrameNumbers


@pytest.mark.parametrize("options", ["bframes=0", "bframes=3", "bframes=0:cqm=jvt:slices=4", "bframes=2:interlaced=1"])
def test_only_the_loss_of_a_reference_picture_shows(tmp_path, options):
    def prepare(stream):
        stream.options = {"x264-params": f"{options}:b-adapt=0"}

    with av.open(encode(tmp_path / "raw.h264", frames([], 3, size=(64, 64)), prepare=prepare)) as container:
        packets = [bytes(packet) for packet in container.demux() if packet.size]
    whole = FrameNumbers(b"")
    assert all(map(whole.follows, packets))
    for lost in range(5, 40):
        numbers, is_reference = FrameNumbers(b""), bool(packets[lost].split(b"\0\0\1")[-1][0] & 0x60)
        assert all(map(numbers.follows, packets[:lost] + packets[lost + 1 :])) != is_reference


@given(st.lists(st.tuples(st.sampled_from([0x67, 0x65, 0x41, 0x01]), st.binary(max_size=12))))
def test_rubbish_raises_nothing_and_a_key_frame_always_follows(units):
    numbers = FrameNumbers(b"")
    for kind, rest in units:
        assert numbers.follows(b"\0\0\1" + bytes([kind]) + rest.replace(b"\1", b"\2")) or kind != 0x65
