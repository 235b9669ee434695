"""Three-patch and four-patch LBP codes (Wolf et al., 2011). They compare patches, where LBP compares pixels."""

import cv2
import numpy as np

from streamproc.recognition.features.histograms import Codes, packed
from streamproc.settings import features as settings
from streamproc.vision.face import Floats


def three_patch_codes(image: Floats) -> Codes:
    """(h, w): bit i says whether patch i of a ring is less like the central patch than patch i + alpha is."""
    (centre, *_), ring = _ring(image, 0), _ring(image, settings.TPLBP_RADIUS_PX)
    distances = [_distance(patches, centre) for patches in ring]
    return _compared(distances, _turned(distances, settings.TPLBP_STEP))


def four_patch_codes(image: Floats) -> Codes:
    """(h, w): bit i says whether inner patch i is less like outer patch i + alpha than the opposite pair are."""
    inner, outer = (_ring(image, radius) for radius in settings.FPLBP_RADII_PX)
    distances = [_distance(*pair) for pair in zip(inner, _turned(outer, settings.FPLBP_STEP), strict=True)]
    half = settings.RING_PATCHES // 2
    return _compared(distances[:half], distances[half:])


def _ring(image: Floats, radius: int) -> list[Floats]:
    """The image as seen from each point of a ring, clockwise from the top, with a border of half a patch."""
    border = settings.PATCH_PX // 2
    padded = np.pad(image, radius + border, "reflect")
    height, width = np.add(image.shape, 2 * border)
    angles = np.linspace(0, 2 * np.pi, settings.RING_PATCHES, endpoint=False)
    corners = radius + np.rint(radius * np.column_stack([-np.cos(angles), np.sin(angles)])).astype(int)
    return [padded[y : y + height, x : x + width] for y, x in corners]


def _distance(a: Floats, b: Floats) -> Floats:
    """(h, w): the sum of squared differences between the patches around each pixel."""
    border = settings.PATCH_PX // 2
    sums = cv2.boxFilter(np.square(a - b), -1, (settings.PATCH_PX,) * 2, normalize=False)
    return np.asarray(sums[border:-border, border:-border], np.float32)


def _turned(ring: list[Floats], step: int) -> list[Floats]:
    return ring[step:] + ring[:step]


def _compared(firsts: list[Floats], seconds: list[Floats]) -> Codes:
    return packed([a - b >= settings.PATCH_TOLERANCE for a, b in zip(firsts, seconds, strict=True)])
