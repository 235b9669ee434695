import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from streamproc.geometry import Box
from streamproc.media.frame import Frame, Orientation

STORED = np.random.default_rng(0).integers(1, 256, (30, 50, 3), np.uint8)


@given(
    st.builds(Orientation, st.booleans(), st.booleans(), st.booleans()),
    st.builds(Box, st.integers(-40, 60), st.integers(-40, 60), st.integers(1, 40), st.integers(1, 40)),
)
def test_a_region_is_that_part_of_the_upright_picture_and_black_outside(orientation, box):
    upright = STORED.transpose(1, 0, 2) if orientation.transpose else STORED
    upright = upright[:: -1 if orientation.flip_y else 1, :: -1 if orientation.flip_x else 1]
    frame = Frame(0, upright.shape[1], upright.shape[0], (STORED,), None, orientation)
    padded = np.pad(upright, ((100, 100), (100, 100), (0, 0)))
    expected = padded[100 + box.y : 100 + box.bottom, 100 + box.x : 100 + box.right]
    assert np.array_equal(frame.region(box, box.width, box.height), expected)


def test_reducing_averages_noise_and_never_enlarges():
    frame = Frame.of(np.random.default_rng(0).integers(0, 256, (1080, 1920, 3), np.uint8))
    assert frame.image(120).std() < frame.image().std() / 3
    assert frame.image(4000).shape == (1080, 1920, 3)
