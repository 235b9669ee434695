import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from streamproc import Box
from streamproc.media.jpeg import from_jpeg, to_jpeg
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face
from streamproc.vision.redaction import Erasure, redacted_frame
from streamproc.vision.track import Picture, Track, Waypoint

OWN = Box(500, 280, 100, 100)
WHITE = to_jpeg(np.full((200, 320, 3), 255, np.uint8), 90)
"""A key frame at half size."""
CROP = Crop(5.0, Face(OWN, np.zeros((5, 2), np.float32), 0.9), 0.0, 0.7, b"")
TRACK = Track.of_still(CROP, Picture(WHITE, (640, 400)))


def pixels(image, box):
    """Without the rim, which JPEG blurs."""
    x, y, width, height = (round(length / 2) for length in box.intersection(Box(0, 0, 640, 400)))
    return image[y + 2 : y + height - 2, x + 2 : x + width - 2]


@given(st.builds(Box, st.integers(-20, 200), st.integers(-20, 380), st.integers(40, 290), st.integers(40, 120)))
def test_a_box_of_any_shape_is_hidden_whole_and_the_tracks_own_face_never(box):
    image = from_jpeg(redacted_frame(TRACK, [Erasure(4, 6, [Waypoint(4, box)])]))
    assert pixels(image, box).max() < 64 < 192 < pixels(image, OWN).min()


def test_a_face_that_left_long_before_costs_the_picture_nothing():
    assert redacted_frame(TRACK, [Erasure(0, 1, [Waypoint(0, Box(0, 0, 100, 100))])]) == WHITE
