"""The faces that a camera ignores."""

from collections.abc import Sequence

import cv2
import numpy as np

from streamproc.media.frame import Frame
from streamproc.vision.face import Face
from streamproc.vision.fixtures import Fixtures


class Zones:
    def __init__(self, ignored: Sequence[Sequence[tuple[float, float]]], smallest: int, fixtures: Fixtures) -> None:
        """Each polygon's corners are shares of the frame's width and height; `smallest` is in pixels."""
        self._ignored, self._smallest = [np.array(polygon, np.float32) for polygon in ignored], smallest
        self._fixtures = fixtures

    def admit(self, face: Face, frame: Frame) -> bool:
        """A face is where its centre is."""
        x, y = face.box.centre
        centre = x / frame.width, y / frame.height
        return (
            face.box.size >= self._smallest
            and all(cv2.pointPolygonTest(polygon, centre, False) < 0 for polygon in self._ignored)
            and not self._fixtures.include(face.box, frame)
        )
