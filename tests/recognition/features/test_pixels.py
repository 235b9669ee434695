import math

import cv2
import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from sample.portraits import eileen, grace
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.recognition.features import pixels
from streamproc.settings import ensemble as settings
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face

LANDMARKS = np.array([[80, 90], [120, 90], [100, 110], [85, 127], [115, 127]], np.float32)
FACE = Face(Box(60, 55, 80, 100), LANDMARKS, 0.9)


def described(image, face=FACE):
    return pixels.describe(Crop.cut(Frame.of(image), face))


def picture(portrait):
    return cv2.resize(portrait.head, (200, 200))


@pytest.mark.parametrize("degrees", [-30, -10, 0, 20])
def test_the_area_is_the_papers(degrees):
    """In a picture whose level is x, or y, each pixel of the crop tells where it came from."""
    w, eyes_x, eyes_y = 40, 120, 90
    theta = math.radians(-degrees)  # The paper's sign.
    left, top = eyes_x - w * (1 - math.sin(theta)) / math.cos(theta), eyes_y - w / math.cos(theta)
    height, width = 3 * w / math.cos(theta), 2 * w / math.cos(theta)
    ys, xs = np.mgrid[:250, :250].astype(np.float32)

    from_x, from_y = (pixels.face_area(a, complex(eyes_x, eyes_y), w / math.cos(theta), -theta) for a in (xs, ys))

    assert from_x.shape == (45, 30)
    for row in range(45):
        for column in range(30):
            assert from_x[row, column] == pytest.approx(left + (column + 0.5) * width / 30, abs=0.05)
            assert from_y[row, column] == pytest.approx(top + (row + 0.5) * height / 45, abs=0.05)


@pytest.mark.parametrize("degrees", [0, 20, -35, 90])
def test_the_span_of_the_eyes_does_not_shrink_as_the_head_turns(degrees):
    half, drop = 20 * math.cos(math.radians(degrees)), 40 / settings.EYE_SPAN_PER_MOUTH_DROP
    landmarks = np.array([[-half, 0], [half, 0], [0, 20], [-half, drop], [half, drop]], np.float32)
    span = pixels.eye_span(Face(FACE.box, landmarks, 0.9), math.radians(degrees), degrees)
    assert span == pytest.approx(40, abs=1e-3)


def test_even_lighting_equals_its_formula():
    area = np.random.default_rng(0).integers(0, 256, (45, 30), np.uint8)
    detail = area - gaussian_filter(area.astype(float), settings.LIGHTING_SIGMA_PX, mode="mirror")
    contrast = np.sqrt(gaussian_filter(detail**2, settings.LIGHTING_SIGMA_PX, mode="mirror"))
    assert pixels.evenly_lit(area) == pytest.approx(np.tanh(detail / (contrast + settings.LEAST_CONTRAST)), abs=1e-3)


def test_roll_size_and_exposure_change_it_far_less_than_the_person():
    move = cv2.getRotationMatrix2D((100, 100), 15, 1.4) + np.array([[0, 0, 60], [0, 0, 60]])
    moved = cv2.convertScaleAbs(cv2.warpAffine(picture(grace()), move, (320, 320)), alpha=0.6)
    x, y = move @ (*FACE.box.centre, 1)
    face = Face(Box(x - 56, y - 70, 112, 140), cv2.transform(LANDMARKS[None], move)[0], 0.9)
    plain = described(picture(grace()))

    assert (plain.shape, plain.dtype) == ((1350,), np.float32)
    assert plain @ plain == pytest.approx(1, abs=1e-5)
    assert plain @ described(moved, face) > 0.95
    assert plain @ described(picture(eileen())) < 0.7


def test_the_black_beyond_the_frame_is_replaced_by_its_edge():
    grey = np.random.default_rng(0).integers(100, 200, (40, 40), np.uint8)
    grey[:8], grey[:, 30:] = 0, 0
    filled = pixels.without_padding(grey)
    assert filled.shape == grey.shape
    assert filled.min() >= 100
    assert (filled[10:, :28] == grey[10:, :28]).all()


@pytest.mark.parametrize("landmarks", [LANDMARKS, np.full((5, 2), 100, np.float32), LANDMARKS + np.float32([70, 0])])
@pytest.mark.parametrize("level", [0, 128])
def test_a_blank_picture_or_absurd_landmarks_give_finite_values(landmarks, level):
    assert np.isfinite(described(np.full((200, 200, 3), level, np.uint8), Face(FACE.box, landmarks, 0.9))).all()
