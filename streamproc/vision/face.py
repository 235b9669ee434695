"""A face as the detector reports it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from streamproc.geometry import Box

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Face:
    box: Box
    landmarks: Floats
    """(5, 2): the eyes, the tip of the nose, the corners of the mouth; the image's left first."""
    score: float
    """The detector's confidence, from 0 to 1."""
    tilt: float = 0.0
    """Degrees clockwise: roughly its roll, as the angle at which the detector saw it best. It is not stored."""

    def placed(self, area: Box, width: int, height: int) -> "Face":
        """This face of a `width` x `height` picture of `area`, in the coordinates of `area`'s frame."""
        x_scale, y_scale = area.width / width, area.height / height
        x, y, box_width, box_height = self.box
        box = Box(area.x + x * x_scale, area.y + y * y_scale, box_width * x_scale, box_height * y_scale)
        landmarks = self.landmarks * (x_scale, y_scale) + (area.x, area.y)
        return Face(box, landmarks.astype(np.float32), self.score, self.tilt)
