"""A face in one frame."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame, Image
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face, Floats
from streamproc.vision.quality import quality
from streamproc.vision.search import FaceSearch
from streamproc.vision.thumbnail import likeness

Describe = Callable[[Crop], Floats]
"""Gives a vector that points the same way for one person, and is longer for a clearer face."""

_LOOK_PX = 16


def look_at(frame: Frame, box: Box) -> Image:
    """A tiny picture, which shows for next to nothing that a face has changed, though not whose it is."""
    patch = frame.region(box, _LOOK_PX, _LOOK_PX)
    return patch - np.array(cv2.mean(patch)[:3], np.float32)


class Sighting:
    """It is cropped and described only if someone asks."""

    def __init__(self, frame: Frame, face: Face, search: FaceSearch, describe: Describe) -> None:
        self.frame, self.face, self._search, self._describe = frame, face, search, describe
        self.look = look_at(frame, face.box)

    @property
    def is_croppable(self) -> bool:
        return self.face.score >= settings.CROP_SCORE

    @cached_property
    def quality(self) -> float:
        return quality(self.frame, self.face)

    @cached_property
    def crop(self) -> Crop:
        crop = Crop.cut(self.frame, self._search.closely(self.frame, self.face))
        return replace(crop, descriptor=self._describe(crop))

    def change_from(self, look: Image) -> float:
        """From 0, for the same look, to 2."""
        return 1 - likeness(look, self.look)
