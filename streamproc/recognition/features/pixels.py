"""The eye-based 45 x 30 crop of Huang et al. (2000), section 2."""

import math

import cv2
import numpy as np

from streamproc.media.frame import Image
from streamproc.recognition.evidence import unit
from streamproc.settings import ensemble as settings
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face, Floats
from streamproc.vision.pose import eye_yaw


def describe(crop: Crop) -> Floats:
    """(1350,): the evenly lit crop, row by row, with mean 0 and length 1."""
    image, face = crop.picture()
    theta = math.radians(eye_yaw(face))
    grey = without_padding(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))
    area = face_area(grey, complex(*face.landmarks[:2].mean(0)), eye_span(face, theta, crop.yaw), theta)
    pixels = evenly_lit(area).ravel()
    return unit(pixels - pixels.mean())


def face_area(grey: Image, eyes: complex, span: complex, theta: float) -> Image:
    """Figure 3: 3 spans high and 2 wide, from one span above the eyes and 1 + sin(theta) spans to their left.

    The paper has 1 - sin(theta). With our sign of yaw, this is the side that keeps the head in the picture.
    """
    pixel = span * 2 / settings.CROP_WIDTH_PX
    first = eyes - span * complex(1 + math.sin(theta), 1) + pixel * (0.5 + 0.5j)
    to_source = np.array([[pixel.real, -pixel.imag, first.real], [pixel.imag, pixel.real, first.imag]])
    smooth = cv2.GaussianBlur(grey, (0, 0), max(abs(pixel) / 2, 0.1))
    size, flags = (settings.CROP_WIDTH_PX, settings.CROP_HEIGHT_PX), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(smooth, to_source, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def eye_span(face: Face, theta: float, yaw: float) -> complex:
    """w / cos(theta): the line from eye to eye, as it would be if the face were frontal.

    The line to the mouth, which a turn does not shorten, steadies it, and replaces it in profile.
    """
    left, right = (complex(*eye) for eye in face.landmarks[:2])
    drop = complex(*face.landmarks[3:].mean(0)) - (left + right) / 2
    weight = float(np.interp(abs(yaw), *settings.EYE_WEIGHT_BY_YAW))
    return weight * (right - left) / math.cos(theta) + (1 - weight) * -1j * drop * settings.EYE_SPAN_PER_MOUTH_DROP


def without_padding(grey: Image) -> Image:
    """Beyond the frame's edge a crop is black, which would outweigh the face. The last pixels inside replace it."""

    def inside(brightest: Image) -> Image:
        lit, last = np.flatnonzero(brightest > settings.PADDING_LEVEL), len(brightest) - 1
        start, end = (lit[0], lit[-1]) if len(lit) else (0, last)
        ringing = settings.PADDING_RINGING_PX
        return np.clip(np.arange(last + 1), start + ringing * (start > 0), max(0, end - ringing * (end < last)))

    return grey[inside(grey.max(1))][:, inside(grey.max(0))]


def evenly_lit(area: Image) -> Floats:
    """Each pixel's difference from its surroundings, over their contrast."""

    def around(values: Floats) -> Floats:
        return np.asarray(cv2.GaussianBlur(values, (0, 0), settings.LIGHTING_SIGMA_PX))

    levels = area.astype(np.float32)
    detail = levels - around(levels)
    return np.tanh(detail / (np.sqrt(around(detail**2)) + settings.LEAST_CONTRAST))
