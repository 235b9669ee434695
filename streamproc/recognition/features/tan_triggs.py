"""Illumination normalisation (Tan and Triggs, 2010)."""

import cv2
import numpy as np

from streamproc.settings import features as settings
from streamproc.vision.face import Floats


def tan_triggs(grey: Floats) -> Floats:
    """(h, w) grey levels to (h, w) values around zero, within the contrast limit."""
    return equalise_contrast(difference_of_gaussians(grey**settings.GAMMA))


def difference_of_gaussians(image: Floats) -> Floats:
    """Removes shading, which is coarse, and noise, which is fine."""
    inner, outer = (cv2.GaussianBlur(image, (0, 0), s) for s in (settings.INNER_SIGMA_PX, settings.OUTER_SIGMA_PX))
    return np.asarray(inner - outer, np.float32)


def equalise_contrast(image: Floats) -> Floats:
    """Two rescalings that highlights and shadows hardly sway, then a squashing of what is still extreme."""
    limit = settings.CONTRAST_LIMIT
    image = image / _typical(np.abs(image))
    image = image / _typical(np.minimum(np.abs(image), limit))
    squashed: Floats = limit * np.tanh(image / limit)
    return squashed


def _typical(magnitudes: Floats) -> float:
    exponent = settings.CONTRAST_EXPONENT
    # The floor is for a blank picture.
    return max(float(np.mean(magnitudes**exponent) ** (1 / exponent)), 1e-6)
