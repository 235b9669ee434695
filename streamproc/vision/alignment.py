"""Bringing a face to a template's position, size and roll."""

import cv2
import numpy as np

from streamproc.media.frame import Image
from streamproc.vision.face import Floats


def similarity_transform(points: Floats, template: Floats) -> Floats:
    """The (2, 3) rotation, scale and shift that takes (n, 2) `points` nearest to `template`."""
    source, target = points @ (1, 1j), template @ (1, 1j)
    centred = source - source.mean()
    turn = np.vdot(centred, target - target.mean()) / max(np.vdot(centred, centred).real, 1e-9)
    shift = target.mean() - turn * source.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]], np.float32)


def align(image: Image, landmarks: Floats, template: Floats, width: int, height: int) -> Image:
    """A (height, width) picture in which `landmarks` lie on `template`."""
    # The border stays black: smeared edges make strangers look alike.
    return cv2.warpAffine(image, similarity_transform(landmarks, template), (width, height))
