"""Telling whether a place in a fixed camera's view still shows the very same picture, in any light."""

from typing import Literal

import cv2
import numpy as np

from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.settings import live
from streamproc.vision.face import Floats

_SIDE = 32
_FIRST, _SECOND, _ALL = slice(_SIDE // 2), slice(_SIDE // 2, None), slice(None)
_HALVES = (_FIRST, _ALL), (_SECOND, _ALL), (_ALL, _FIRST), (_ALL, _SECOND)


class Imprint:
    def __init__(self, frame: Frame, box: Box) -> None:
        self.box, self._frame_box = box, frame.box
        self._pattern, self._averaged = self._pattern_in(frame), 1

    def is_at(self, box: Box) -> bool:
        return self.box.iou(box) >= live.FIXTURE_IOU

    def shows_in(self, frame: Frame) -> bool:
        """Half of it is enough. The rest may be in shadow, or behind someone."""
        return frame.box == self._frame_box and self._has_half_of(self._pattern_in(frame), live.SHOWING)

    def check(self, frame: Frame) -> Literal["unmoved", "obscured", "changed"]:
        """Unmoved pictures are averaged into the imprint, which so loses its noise."""
        if frame.box != self._frame_box:
            return "changed"
        now = self._pattern_in(frame)
        if self._agree(now, self._pattern, live.UNMOVED):
            self._averaged += 1
            self._pattern += (now - self._pattern) / self._averaged
            return "unmoved"
        return "obscured" if self._has_half_of(now, live.OBSCURED) else "changed"

    def _has_half_of(self, pattern: Floats, limits: tuple[float, float]) -> bool:
        return any(self._agree(pattern[half], self._pattern[half], limits) for half in _HALVES)

    def _agree(self, a: Floats, b: Floats, limits: tuple[float, float]) -> bool:
        least_correlation, most_faces = limits
        most_motion = most_faces * _SIDE * max(1, live.STEADY_FACE_PX / self.box.size)
        return _correlation(a, b) >= least_correlation and _motion(a, b) <= most_motion

    def _pattern_in(self, frame: Frame) -> Floats:
        """The face's features, without the noise that is finer or the lighting that is coarser."""
        grey = cv2.GaussianBlur(frame.grey(self.box, _SIDE, _SIDE).astype(np.float32), (0, 0), 0.8)
        detail = grey - cv2.GaussianBlur(grey, (0, 0), 2)
        pattern: Floats = detail / np.sqrt(cv2.GaussianBlur(detail**2, (0, 0), 2) + 0.1 * np.mean(detail**2) + 1e-3)
        return pattern


def _correlation(a: Floats, b: Floats) -> float:
    return float(np.vdot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-3))


def _motion(a: Floats, b: Floats) -> float:
    """How far a shift and a tilt have moved the pixels, if by under one or two: a step of Lucas and Kanade's method.

    Unlike the correlation, it is hardly affected by noise.
    """
    down, across = np.gradient((a + b) / 2)
    y, x = (axis - axis.mean() for axis in np.indices(a.shape))
    tilt = (x * down - y * across) / np.sqrt(np.mean(x**2 + y**2))
    slopes = np.stack([down, across, tilt], axis=-1).reshape(-1, 3)
    return float(np.linalg.norm(np.linalg.lstsq(slopes, (a - b).ravel())[0]))
