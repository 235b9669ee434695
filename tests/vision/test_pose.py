import math

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.vision.face import Face
from streamproc.vision.pose import eye_yaw, yaw
from streamproc.vision.still import crops_in


def round_head(degrees, roll=0.0):
    """Huang's Figure 2: a head of radius 50, whose eyes' midpoint lies on its surface."""
    points = np.array([[-20, -15, 50], [20, -15, 50], [0, 5, 70], [-15, 25, 50], [15, 25, 50]])
    turn = math.radians(degrees)
    seen = (points[:, 0] * math.cos(turn) + points[:, 2] * math.sin(turn) + 1j * points[:, 1]) * np.exp(1j * roll)
    return Face(Box(-50, -60, 100, 120), np.column_stack([seen.real, seen.imag]).astype(np.float32), 1.0)


@given(st.floats(-80, 80), st.floats(-0.7, 0.7))
def test_eye_yaw_is_exact_on_a_round_head_at_any_roll(degrees, roll):
    assert eye_yaw(round_head(degrees, roll)) == pytest.approx(degrees, abs=0.01)


@given(st.floats(1, 90))
def test_yaw_is_positive_to_the_right_symmetric_and_bounded(degrees):
    assert 0 < yaw(round_head(degrees)) == pytest.approx(-yaw(round_head(-degrees)), abs=0.01)
    assert yaw(round_head(degrees)) <= 90


def test_yaw_holds_out_to_profile_on_people_outside_the_fit(data, search):
    errors = []
    for person in range(9, 16):
        for pan in range(-90, 91, 15):
            photo = next((data / "pointing04").glob(f"*/person{person:02}1??+0{pan:+}.jpg"))
            errors += [abs(crop.yaw + pan) for crop in crops_in(Frame.of(cv2.imread(str(photo))), search)[:1]]
    assert len(errors) >= 88
    assert np.mean(errors) < 12
