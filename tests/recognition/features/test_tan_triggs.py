import numpy as np
import pytest
from scipy.signal import convolve2d

from streamproc.recognition.features.tan_triggs import tan_triggs
from streamproc.recognition.features.templates import aligned_face


def blurred(image, sigma):
    y, x = np.mgrid[-4 * sigma : 4 * sigma + 1, -4 * sigma : 4 * sigma + 1]
    kernel = np.exp(-(x**2 + y**2) / (2 * sigma**2))
    return convolve2d(np.pad(image, 4 * sigma, "reflect"), kernel / kernel.sum(), "valid")


def test_tan_triggs_is_gamma_then_a_difference_of_gaussians_then_equalisation(portraits):
    grey = aligned_face(portraits[0])
    image = grey.astype(float) ** 0.2
    image = blurred(image, 1) - blurred(image, 2)
    image /= np.mean(np.abs(image) ** 0.1) ** 10
    image /= np.mean(np.minimum(10, np.abs(image)) ** 0.1) ** 10
    assert np.abs(tan_triggs(grey) - 10 * np.tanh(image / 10)).max() < 0.01


def test_light_from_one_side_hardly_matters(portraits):
    grey = aligned_face(portraits[0])
    shaded = grey * np.linspace(0.2, 1, 200, dtype=np.float32)
    assert np.corrcoef(tan_triggs(grey).ravel(), tan_triggs(shaded).ravel())[0, 1] > 0.99


@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_picture_stays_finite(level):
    assert np.isfinite(tan_triggs(np.full((20, 20), level, np.float32))).all()
