"""The faces of a photo."""

import math

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.vision.crop import Crop
from streamproc.vision.search import FaceSearch


def crops_in(photo: Frame, search: FaceSearch) -> list[Crop]:
    """A crop of each face, not yet described."""
    side = round(max(photo.width, photo.height) * math.sqrt(settings.PHOTO_SCAN_PIXELS / photo.box.area))
    faces = (search.closely(photo, face) for face in search.everywhere(photo, side))
    return [Crop.cut(photo, face) for face in faces if face.score >= settings.SURE_SCORE]
