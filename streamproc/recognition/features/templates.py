"""Alignment to the template of a face's pose (Kafai et al., section IV-A)."""

import cv2
import numpy as np

from streamproc.recognition.features.tan_triggs import tan_triggs
from streamproc.settings import features as settings
from streamproc.vision.alignment import similarity_transform
from streamproc.vision.crop import Crop
from streamproc.vision.face import Floats

# RandomState, since its numbers are the same in every version of NumPy, and stored models rely on them.
_DITHER = np.random.RandomState(0).uniform(*settings.DITHER_LEVELS, (settings.FACE_PX,) * 2).astype(np.float32)


def normalised_face(crop: Crop) -> Floats:
    """(200, 200): what every feature of Kafai et al. starts from."""
    return tan_triggs(dithered(aligned_face(crop)))


def dithered(face: Floats) -> Floats:
    highlight = max(1.0, float(np.quantile(face[::4, ::4], 0.95)))
    return face * np.float32(max(1.0, settings.DITHERED_HIGHLIGHT_LEVEL / highlight)) + _DITHER


def reduced(face: Floats) -> Floats:
    """(100, 100)"""
    return np.asarray(cv2.resize(face, (settings.REDUCED_FACE_PX,) * 2, interpolation=cv2.INTER_AREA), np.float32)


def aligned_face(crop: Crop) -> Floats:
    """(200, 200) grey levels: the window of the face's pose, after its landmarks are laid on that pose's template."""
    image, face = crop.picture()
    left, top, right, bottom = window(crop.yaw)
    to_template = similarity_transform(face.landmarks, template(crop.yaw))
    to_template[:, 2] -= left, top
    to_pixels = to_template * (settings.FACE_PX - 1) / np.array([[right - left], [bottom - top]])
    grey = cv2.cvtColor(image.astype(np.float32), cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.warpAffine(grey, to_pixels, (settings.FACE_PX,) * 2), np.float32)


def template(yaw: float) -> Floats:
    """(5, 2) landmarks, with the origin between the eyes and the mouth one unit below."""
    columns = zip(*settings.TEMPLATES.values(), strict=True)
    eye, nose_x, nose_y, mouth = (np.interp(abs(yaw), list(settings.TEMPLATES), column) for column in columns)
    return np.array([(-eye, 0), (eye, 0), (np.sign(yaw) * nose_x, nose_y), (-mouth, 1), (mouth, 1)], np.float32)


def window(yaw: float) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, in the template's coordinates."""
    left = float(np.interp(abs(yaw), *settings.WINDOW_LEFT_BY_YAW))
    right = float(np.interp(abs(yaw), *settings.WINDOW_RIGHT_BY_YAW))
    if yaw < 0:
        left, right = -right, -left
    return left, settings.WINDOW_TOP, right, settings.WINDOW_BOTTOM
