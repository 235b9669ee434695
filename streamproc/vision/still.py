"""The faces of a photo."""

import math

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.settings import photos
from streamproc.vision.crop import Crop
from streamproc.vision.search import FaceSearch


def crops_in(photo: Frame, search: FaceSearch) -> list[Crop]:
    """A crop of each face, not yet described."""
    length = max(photo.width, photo.height)
    scale, close_scale = (math.sqrt(area / photo.box.area) for area in (photos.SCAN_PIXELS, photos.CLOSE_SCAN_PIXELS))
    found = search.everywhere(photo, round(length * scale))
    if scale < 1 and any(face.box.size * scale < photos.SMALL_FACE_PX for face in found):
        found += search.everywhere(photo, round(length * close_scale), found)
    faces = (search.closely(photo, face) for face in found)
    return [Crop.cut(photo, face) for face in faces if face.score >= settings.SURE_SCORE]
