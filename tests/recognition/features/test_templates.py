from dataclasses import replace

import cv2
import numpy as np
import pytest

from sample.portraits import grace
from streamproc.choice import HISTOGRAMS
from streamproc.media.jpeg import to_jpeg
from streamproc.recognition.evidence import unit
from streamproc.recognition.features import describe
from streamproc.recognition.features.templates import aligned_face, template, window
from streamproc.vision.alignment import similarity_transform
from tests.recognition.features import literal


@pytest.mark.parametrize("yaw", [-90, -37, 0, 52])
def test_alignment_is_the_least_squares_fit_to_the_poses_template(portraits, yaw):
    crop = replace(portraits[0], yaw=yaw)
    image, face = crop.picture()
    grey = image @ (0.114, 0.587, 0.299)
    equations = [row for x, y in face.landmarks for row in ([x, -y, 1, 0], [y, x, 0, 1])]
    a, b, *shift = np.linalg.lstsq(np.array(equations, float), template(yaw).ravel())[0]
    left, top, right, bottom = window(yaw)
    aligned = aligned_face(crop)
    assert aligned.shape == (200, 200)
    for row, column in np.random.default_rng(1).integers(200, size=(300, 2)):
        point = np.array([left + (right - left) * column / 199, top + (bottom - top) * row / 199])
        source = np.linalg.solve([[a, -b], [b, a]], point - shift)
        assert aligned[row, column] == pytest.approx(literal.between_pixels(grey, *source), abs=0.1)


@pytest.mark.parametrize("yaw", [10, 45, 90])
def test_left_poses_mirror_right_ones(yaw):
    assert template(-yaw) == pytest.approx(template(yaw)[[1, 0, 2, 4, 3]] * (-1, 1))
    left, top, right, bottom = window(yaw)
    assert window(-yaw) == (-right, top, -left, bottom)


@pytest.mark.parametrize("pan", ["-90", "-45", "+0", "+45", "+90"])
def test_a_real_head_fits_the_template_of_its_pose_better_than_the_opposite_one(data, crop_of, pan):
    crop = crop_of(cv2.imread(str(next((data / "pointing04").rglob(f"person091??+0{pan}.*")))))

    def misfit(yaw):
        matrix = similarity_transform(crop.face.landmarks, template(yaw))
        return np.abs(crop.face.landmarks @ matrix[:, :2].T + matrix[:, 2] - template(yaw)).mean()

    assert misfit(crop.yaw) < min(0.06, misfit(int(pan) or 45))


@pytest.mark.parametrize("features", [*HISTOGRAMS, "lgtf"])
def test_a_smaller_darker_copy_is_nearer_than_someone_else(portraits, crop_of, features):
    copy = crop_of((0.6 * grace().photo[::2, ::2]).astype(np.uint8))
    same, other = (np.linalg.norm(describe(features, crop) - describe(features, copy)) for crop in portraits)
    assert same < 0.9 * other


@pytest.mark.parametrize("features", HISTOGRAMS)
def test_histograms_have_one_sum(portraits, features):
    of_face, of_blank = describe(features, portraits[0]), describe(features, dimmed(portraits[0], 0))
    assert of_face.dtype == np.float32
    assert min(of_face.min(), of_blank.min()) >= 0
    assert of_blank.sum() == pytest.approx(of_face.sum())


def test_a_blank_picture_does_not_fill_one_bin(portraits):
    assert describe("lbp", dimmed(portraits[0], 0)).max() < 0.4


def test_darkness_does_not_make_two_people_alike(portraits):
    bright, dark = (np.dot(*(unit(describe("lbp", dimmed(crop, gain))) for crop in portraits)) for gain in (1, 0.15))
    assert dark < bright + 0.02


def dimmed(crop, gain):
    return replace(crop, jpeg=to_jpeg(cv2.convertScaleAbs(crop.picture()[0], alpha=gain), 100))
