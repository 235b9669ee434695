from fractions import Fraction

import pytest

from streamproc.media.canvas import Canvas, thinned

HD, UHD, PORTRAIT, PAL = (1920, 1080), (3840, 2160), (1080, 1920), (768, 576)


@pytest.mark.parametrize(
    ("sizes", "size"),
    [
        ([PAL], PAL),
        ([UHD, PAL], HD),
        ([PORTRAIT, HD], HD),
        ([PORTRAIT, PORTRAIT, HD], PORTRAIT),
        ([PAL, PAL, HD], (1440, 1080)),
        ([(1280, 720), (853, 480), PAL], (1280, 720)),
    ],
)
def test_mixed_footage_gets_its_usual_shape_and_is_not_enlarged_beyond_its_best(sizes, size):
    assert Canvas.common(sizes, [], None)[:2] == size


@pytest.mark.parametrize(
    ("rates", "rate"), [([25, 50, 30], 25), ([29.97, 15, 25], 30), ([23.976], 24), ([12.5], 25), ([120], 30), ([], 30)]
)
def test_the_rate_suits_most_of_the_footage(rates, rate):
    assert Canvas.common([HD], list(map(Fraction, rates)), (641, 361)) == (640, 360, rate)


@pytest.mark.parametrize(("rate", "kept"), [(25, 25), (50, 25), (240, 30), ("60000/1001", "30000/1001"), (0.1, 1)])
def test_fast_footage_keeps_evenly_spaced_frames(rate, kept):
    assert thinned(Fraction(rate), 30.5) == Fraction(kept)
