import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sample.portraits import grace
from streamproc.media.frame import Frame
from streamproc.vision.alignment import similarity_transform
from streamproc.vision.crop import Crop, best_spread
from streamproc.vision.still import crops_in

PHOTO = grace().photo


@pytest.mark.parametrize(
    "worse", [cv2.blur(PHOTO, (25, 1)), cv2.GaussianBlur(PHOTO, (0, 0), 6), cv2.resize(PHOTO, (64, 75)), PHOTO[:, :300]]
)
def test_blurred_small_and_cut_off_faces_have_less_quality(search, worse):
    (good,), (poor,) = (crops_in(Frame.of(np.ascontiguousarray(image)), search) for image in (PHOTO, worse))
    assert poor.quality < good.quality - 0.03


def test_a_crop_has_its_face_in_the_middle_with_half_a_face_around(search):
    image, face = crops_in(Frame.of(PHOTO), search)[0].picture()
    assert image.shape == (224, 224, 3)
    assert (*face.box.centre, face.box.size) == pytest.approx((112, 112, 112), abs=1)
    (again,) = crops_in(Frame.of(image), search)
    assert np.abs(again.face.landmarks - face.landmarks).max() < 6


def test_the_crops_kept_are_the_best_and_other_views():
    alike = [Crop(time, None, 0, 0.7 - time / 1000, b"") for time in range(10)]
    profile = Crop(5.5, None, 80, 0.45, b"")
    assert best_spread([*alike, profile], 3) == [alike[0], profile, alike[9]]


@given(st.floats(-3, 3), st.floats(0.2, 5), st.floats(-99, 99))
def test_alignment_undoes_any_roll_scale_and_shift(roll, scale, shift):
    template = np.array([[38, 52], [74, 52], [56, 72], [42, 92], [71, 92]], np.float32)
    points = scale * template @ [[np.cos(roll), np.sin(roll)], [-np.sin(roll), np.cos(roll)]] + shift
    matrix = similarity_transform(points, template)
    assert points @ matrix[:, :2].T + matrix[:, 2] == pytest.approx(template, abs=0.01)
