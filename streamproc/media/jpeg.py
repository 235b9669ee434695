"""JPEG, the form in which pictures are stored and written."""

import cv2
import numpy as np

from streamproc.errors import LibraryError
from streamproc.media.frame import Image


def to_jpeg(image: Image, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1])[1].tobytes()


def from_jpeg(jpeg: bytes) -> Image:
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if image is None:
        raise LibraryError("A stored picture is damaged. Restore the library from a backup.")
    return image
