"""Yaw from eye geometry. Degrees, positive when the nose points to the image's right."""

import cmath
import math

from streamproc import settings
from streamproc.vision.face import Face


def eye_yaw(face: Face) -> float:
    """Huang et al. (2000), section 2: arcsin(a / r).

    `a` runs from the head's centre to the midpoint of the eyes, and `r` is the head's radius.
    """
    eyes, across = _axes(face)
    a = ((eyes - complex(*face.box.centre)) / across).real
    r = (face.box.width if abs(across.real) >= abs(across.imag) else face.box.height) / 2
    return math.degrees(math.asin(max(-1.0, min(1.0, a / r))))


def nose_yaw(face: Face) -> float:
    """The angle whose tangent is the nose's offset from the eyes' midpoint over the eyes' distance.

    The offset grows as sin(yaw) and the distance shrinks as cos(yaw), so this still rises
    towards profile, where the detector's box follows the eyes and `eye_yaw` levels off.
    """
    eyes, across = _axes(face)
    left, right, nose = (complex(*point) for point in face.landmarks[:3])
    return math.degrees(math.atan2(((nose - eyes) / across).real, abs(((right - left) / across).real)))


def yaw(face: Face) -> float:
    """The head's turn, from -90 to 90."""
    return max(-90.0, min(90.0, settings.EYE_YAW_WEIGHT * eye_yaw(face) + settings.NOSE_YAW_WEIGHT * nose_yaw(face)))


def roll(face: Face) -> float:
    """Degrees clockwise."""
    return math.degrees(cmath.phase(_axes(face)[1]))


def _axes(face: Face) -> tuple[complex, complex]:
    """The eyes' midpoint, and the unit vector across the face, whatever its roll."""
    # In profile the eyes coincide, so the roll comes from the line down to the mouth.
    eyes, mouth = complex(*face.landmarks[:2].mean(0)), complex(*face.landmarks[3:].mean(0))
    down = mouth - eyes
    return eyes, -1j * down / abs(down) if down else 1
