"""Two public-domain portraits, which come with scikit-image and Matplotlib."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np


class Portrait(NamedTuple):
    photo: np.ndarray
    head: np.ndarray
    """A square in which the face is half the width."""


@cache
def eileen() -> Portrait:
    """Eileen Collins, by NASA."""
    from skimage import data

    photo = cv2.cvtColor(data.astronaut(), cv2.COLOR_RGB2BGR)
    return Portrait(photo, photo[20:210, 129:319])


@cache
def grace() -> Portrait:
    """Grace Hopper, by the United States Navy."""
    from matplotlib import cbook

    photo = cv2.imread(str(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False)))
    return Portrait(photo, photo[30:400, 80:450])
