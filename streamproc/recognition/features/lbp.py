"""Uniform local binary patterns (Ahonen et al., 2006), as Kafai et al. use them in section III-C."""

import cv2
import numpy as np

from streamproc.recognition.features.histograms import Codes, packed, region_histograms
from streamproc.recognition.features.templates import normalised_face
from streamproc.settings import features as settings
from streamproc.vision.crop import Crop
from streamproc.vision.face import Floats

BINS = 59
_UNIFORM = [code for code in range(256) if (code ^ (code >> 1 | (code & 1) << 7)).bit_count() <= 2]
_BIN_OF_CODE = np.array([_UNIFORM.index(code) if code in _UNIFORM else BINS - 1 for code in range(256)], np.uint8)
# Between pixels, a diagonal neighbour is interpolated: each side weighs this much of the corner.
_SIDE_WEIGHT = 2**0.5 - 1


def describe(crop: Crop) -> Floats:
    """(5900,)"""
    return histograms(normalised_face(crop), settings.LBP_GRID)


def histograms(image: Floats, grid: int) -> Floats:
    """(grid * grid * 59,): a bin for each pattern with at most two transitions, and one for all the others."""
    return region_histograms(np.asarray(cv2.LUT(codes(image), _BIN_OF_CODE), np.uint8), BINS, grid)


def codes(image: Floats) -> Codes:
    """(h, w): a bit for each of 8 points at radius 1, anticlockwise from the right, set if it is no darker.

    Beyond the image lies zero.
    """
    height, width = image.shape
    # As one long row, so that each neighbour is a contiguous slice. The spare row below keeps the last in bounds.
    row = width + 2
    flat = np.asarray(cv2.copyMakeBorder(image, 1, 2, 1, 1, cv2.BORDER_CONSTANT), np.float32).ravel()

    def shifted(offset: int) -> Floats:
        return flat[row + 1 + offset :][: height * row]

    sides = (1, -row, -1, row)
    rises = {side: shifted(side) - shifted(0) for side in sides}
    bits = []
    for side, next_side in zip(sides, np.roll(sides, -1).tolist(), strict=True):
        corner_fall = shifted(0) - shifted(side + next_side)
        bits += [rises[side] >= 0, _SIDE_WEIGHT * (rises[side] + rises[next_side]) >= corner_fall]
    return packed(bits).reshape(height, row)[:, :width]
