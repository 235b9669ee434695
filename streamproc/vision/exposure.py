"""Lighting a dark face, as against a window, before a network sees it."""

import cv2
import numpy as np

from streamproc import settings
from streamproc.media.frame import Image


def brightened(image: Image, skin: Image) -> Image:
    """Raised until the highlights of `skin`, a part of it, are at the usual level."""
    levels = np.sort(skin.max(2), axis=None)
    gain = min(settings.HIGHLIGHT_LEVEL / max(1, int(levels[len(levels) * 19 // 20])), settings.MAX_GAIN)
    return cv2.convertScaleAbs(image, alpha=gain) if gain > 1 else image
