"""The faces of a photo."""

import math

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.settings import photos
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face
from streamproc.vision.search import FaceSearch, distinct
from streamproc.vision.view import SIDEWAYS, of_certain_tilt, sideways_tilts


def crops_in(photo: Frame, search: FaceSearch) -> list[Crop]:
    """A crop of each face, not yet described."""
    faces = (search.closely(photo, face, thorough=True) for face in _faces_in(photo, search))
    return [Crop.cut(photo, face) for face in faces if face.score >= settings.SURE_SCORE]


def _faces_in(photo: Frame, search: FaceSearch) -> list[Face]:
    """From coarse to fine, so that an eye and a cheek do not pass for a face before the whole is found."""
    length, faces = max(photo.width, photo.height), []
    scale = _scale(photo, photos.SCAN_PIXELS)
    if length * scale > 2 * photos.LARGE_FACE_PX:
        coarse = search.everywhere(photo, photos.COARSE_SCAN_PX)
        faces = [face for face in coarse if face.box.size * scale > photos.LARGE_FACE_PX]
    faces += search.everywhere(photo, round(length * scale), faces)
    if scale < 1 and any(face.box.size * scale < photos.CROWD_FACE_PX for face in faces):
        faces += search.everywhere(photo, round(length * _scale(photo, photos.CLOSE_SCAN_PIXELS)), faces)
    if not of_certain_tilt(faces):
        # A scan, or a camera with no sensor for it, leaves a photo sideways without a tag.
        for tilt in SIDEWAYS:
            faces = distinct(faces + search.everywhere(photo, settings.SIDEWAYS_SCAN_PX, tilt=tilt))
    for tilt in sorted(sideways_tilts(of_certain_tilt(faces))):
        faces += search.everywhere(photo, round(length * scale), faces, tilt)
    return faces


def _scale(photo: Frame, area: int) -> float:
    return min(1.0, math.sqrt(area / photo.box.area))
