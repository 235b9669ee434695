"""The eye-based 45 x 30 crop of Huang et al. (2000), section 2."""

import math

import cv2
import numpy as np

from streamproc.media.frame import Image
from streamproc.settings import ensemble as settings
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face, Floats


def describe(crop: Crop) -> Floats:
    """(1350,): the grey levels, row by row, with mean 0 and length 1."""
    image, face = crop.picture()
    pixels = face_area(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), face, crop.yaw).astype(np.float32).ravel()
    pixels -= pixels.mean()
    return pixels / max(float(np.linalg.norm(pixels)), 1e-6)


def face_area(grey: Image, face: Face, yaw: float) -> Image:
    eyes = complex(*face.landmarks[:2].mean(0))
    span = eye_span(face, yaw)
    step = 2 / settings.CROP_WIDTH_PX
    corner = eyes + span * complex(-(1 + math.sin(math.radians(yaw))) + step / 2, -1 + step / 2)
    turn = span * step
    to_source = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
    smooth = cv2.GaussianBlur(grey, (0, 0), max(abs(turn) / 2, 0.1))
    size = settings.CROP_WIDTH_PX, settings.CROP_HEIGHT_PX
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(smooth, to_source, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def eye_span(face: Face, yaw: float) -> complex:
    """w / cos(theta): the line from eye to eye, as it would be if the face were frontal."""
    left, right = (complex(*eye) for eye in face.landmarks[:2])
    drop = complex(*face.landmarks[3:].mean(0)) - (left + right) / 2
    hidden = float(np.interp(abs(yaw), settings.EYES_VISIBLE_DEGREES, (0, 1)))
    from_eyes = (right - left) / math.cos(math.radians(yaw)) if hidden < 1 else 0
    return (1 - hidden) * from_eyes + hidden * -1j * drop * settings.EYE_SPAN_PER_MOUTH_DROP
