"""Showing the detector a part of a frame: turned, mirrored or brightened.

YuNet knows upright faces only. It scores a tilted one lower, and still gives it upright landmarks.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame, Image
from streamproc.vision.exposure import brightened
from streamproc.vision.face import Face

Detector = Callable[[Image, float], list[Face]]
"""Takes a BGR image and a least score; gives the faces, the most confident first."""

SIDEWAYS = 90, 270
_MIRRORED_LANDMARKS = [1, 0, 2, 4, 3]


class View(NamedTuple):
    area: Box
    width: int
    height: int
    """The pixels that `area` gets, before it is turned."""
    tilt: float = 0.0
    """Of the faces that it shows upright. Only a square may be turned by other than right angles."""
    mirrored: bool = False
    face: float = 0.0
    """The share of its side that a face at its centre takes, by which it is brightened; 0 if there is none."""

    @classmethod
    def around(cls, box: Box, faces_wide: float, side: int, tilt: float, mirrored: bool = False) -> "View":
        return cls(box.square(faces_wide).rounded(), side, side, tilt, mirrored, 1 / faces_wide)

    def faces(self, frame: Frame, detector: Detector, least_score: float) -> list[Face]:
        """In the frame's coordinates, the most confident first."""
        if not self.tilt and not self.mirrored:
            found = detector(self._lit(frame.region(self.area, self.width, self.height)), least_score)
            return [face.placed(self.area, self.width, self.height) for face in found]
        # A turned square needs more than itself, to have no empty corners.
        margin = round(self.width * (math.sqrt(2) - 1) / 2) if self.tilt % 90 else 0
        area = self.area.scaled(1 + 2 * margin / self.width)
        width, height = self.width + 2 * margin, self.height + 2 * margin
        size = (self.height, self.width) if _is_sideways(self.tilt) else (self.width, self.height)
        turn = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), self.tilt, 1)
        turn[:, 2] = turn[:, 2] + np.subtract(size, (width, height)) / 2
        if self.mirrored:
            turn[0] = (0, 0, size[0] - 1) - turn[0]
        found = detector(self._lit(cv2.warpAffine(frame.region(area, width, height), turn, size)), least_score)
        back = cv2.invertAffineTransform(turn)
        return [self._turned_back(face, back).placed(area, width, height) for face in found]

    def _lit(self, image: Image) -> Image:
        if not self.face:
            return image
        edge, step = round(self.width * (1 - self.face * 0.6) / 2), self.width // 32
        return brightened(image, image[edge:-edge:step, edge:-edge:step])

    def _turned_back(self, face: Face, back: Image) -> Face:
        # The matrix counts from the centre of the first pixel, a face from its corner.
        points = (np.vstack([face.landmarks, face.box.centre]) - 0.5) @ back[:, :2].T + back[:, 2] + 0.5
        box = Box.around(tuple(points[5].tolist()), *face.box[2:][:: -1 if _is_sideways(self.tilt) else 1])
        return Face(box, points[_MIRRORED_LANDMARKS if self.mirrored else slice(5)], face.score, self.tilt)


def of_certain_tilt(faces: list[Face]) -> list[Face]:
    return [face for face in faces if face.score >= settings.UPRIGHT_SCORE]


def sideways_tilts(faces: list[Face]) -> set[int]:
    """The right angles at which these faces lie; none if one of them is upright, since the picture then is."""
    tilts = {_right_angle_near(face.tilt) for face in faces}
    return set() if 0 in tilts else tilts


def _right_angle_near(tilt: float) -> int:
    """0, 90, 180 or 270."""
    return round(tilt / 90) % 4 * 90


def _is_sideways(tilt: float) -> bool:
    return _right_angle_near(tilt) in SIDEWAYS
