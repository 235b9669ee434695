from types import SimpleNamespace

import pytest

from streamproc.pipeline.live.receiver import Arrival
from streamproc.pipeline.live.tails import Tails


@pytest.mark.parametrize(
    ("keys", "is_idle", "left_out"),
    [
        ((0, 20, 40, 60), True, [37, 38, 39, 57, 58, 59]),
        ((0, 20, 40, 60), False, []),
        ((0, 20, 45), True, []),
        (range(70), True, []),
    ],
)
def test_only_what_stands_just_before_an_expected_key_frame_is_left_out(keys, is_idle, left_out):
    tails, given = Tails(), []
    for number in range(66):
        packet = SimpleNamespace(pts=number * 101, is_keyframe=number in keys)
        given += tails.without_tails([Arrival(None, packet, number, 0)], is_idle)
    assert [arrival.number for arrival in given] == [number for number in range(66) if number not in left_out]
