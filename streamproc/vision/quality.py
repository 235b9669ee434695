"""How good a face is, for recognition and for the eye."""

import numpy as np

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.vision.face import Face
from streamproc.vision.pose import yaw

_PATCH_PX = 36


def quality(frame: Frame, face: Face) -> float:
    """From 0 to 1: the product of the terms for size, sharpness, pose, confidence and being in view."""
    size = 1 / (1 + (settings.HALF_QUALITY_SIZE_PX / face.box.size) ** 2)
    detail = sharpness(frame, face)
    sharp = detail / (detail + settings.HALF_QUALITY_SHARPNESS)
    pose = 1 - settings.PROFILE_QUALITY_LOSS * (yaw(face) / 90) ** 2
    in_view = face.box.intersection(frame.box).area / face.box.area
    return size * sharp * pose * face.score**2 * in_view


def sharpness(frame: Frame, face: Face) -> float:
    """Fine detail over contrast, in the direction that has less, so that motion blur counts."""
    patch = frame.grey(face.box.scaled(0.75), _PATCH_PX, _PATCH_PX).astype(np.float32)
    detail = min(np.abs(np.diff(patch, 2, axis)).mean() for axis in (0, 1))
    return float(detail / (patch.std() + 1))
