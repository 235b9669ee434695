"""Comparing whole frames cheaply: has anything moved, has the camera, is this a cut?"""

from math import ceil
from typing import NamedTuple

import cv2
import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame, Image


class Motion(NamedTuple):
    frame: Box
    spots: Image
    """A grid over the frame, which is 1 where it has changed."""

    @property
    def area(self) -> Box:
        """The part of the frame that holds every spot."""
        x, y, columns, rows = cv2.boundingRect(self.spots)
        across, down = self._spot_size
        return Box(x * across, y * down, columns * across, rows * down)

    def joined(self, other: "Motion | None") -> "Motion":
        return Motion(self.frame, self.spots | other.spots) if other else self

    def touches(self, box: Box) -> bool:
        (across, down), (x, y, width, height) = self._spot_size, box.intersection(self.frame)
        return bool(
            self.spots[int(y / down) : ceil((y + height) / down), int(x / across) : ceil((x + width) / across)].any()
        )

    @property
    def _spot_size(self) -> tuple[float, float]:
        return self.frame.width / self.spots.shape[1], self.frame.height / self.spots.shape[0]


class Thumbnail:
    def __init__(self, frame: Frame) -> None:
        self._frame_size = frame.width, frame.height
        width, height = settings.THUMBNAIL_PX[:: 1 if frame.width >= frame.height else -1]
        self._fine = frame.grey(frame.box, width, height)
        self._coarse = cv2.resize(self._fine, (width // 3, height // 3), interpolation=cv2.INTER_AREA).astype(
            np.float32
        )

    def change_from(self, earlier: "Thumbnail | None") -> Motion | None:
        """None if no spot has changed by more than noise."""
        frame = Box(0, 0, *self._frame_size)
        if earlier is None or self._frame_size != earlier._frame_size:
            return Motion(frame, np.ones((1, 1), np.uint8))
        # Dark footage has faint changes.
        least = min(max(float(self._coarse.std()) / 4, settings.CHANGE_LEVELS[0]), settings.CHANGE_LEVELS[1])
        spots = (cv2.absdiff(self._fine, earlier._fine) > least).view(np.uint8)
        return Motion(frame, spots) if cv2.hasNonZero(spots) else None

    def shift_from(self, earlier: "Thumbnail") -> tuple[float, float] | None:
        """How far the picture has moved, in the frame's pixels; None if this is another shot."""
        if self._frame_size != earlier._frame_size:
            return None
        if likeness(self._coarse, earlier._coarse) >= settings.STILL_LIKENESS:
            return 0.0, 0.0
        height, width = self._coarse.shape
        x, y = width // 5, height // 5
        matches = cv2.matchTemplate(self._coarse, earlier._coarse[y:-y, x:-x], cv2.TM_CCOEFF_NORMED)
        left, top = cv2.minMaxLoc(matches)[3]
        dx, dy = left - x, top - y
        now = self._coarse[max(dy, 0) : height + min(dy, 0), max(dx, 0) : width + min(dx, 0)]
        before = earlier._coarse[max(-dy, 0) : height + min(-dy, 0), max(-dx, 0) : width + min(-dx, 0)]
        if max(likeness(now, before), likeness(self._coarse, earlier._coarse)) < settings.CUT_LIKENESS:
            return None
        return dx * self._frame_size[0] / width, dy * self._frame_size[1] / height


def likeness(a: Image, b: Image) -> float:
    """The correlation of two float images, from -1 to 1. Two blank images are alike."""
    a, b = a - a.sum() / a.size, b - b.sum() / b.size
    noise = a.size * 4.0
    return float((2 * np.vdot(a, b) + noise) / (np.vdot(a, a) + np.vdot(b, b) + noise))
