"""The faces of a photo."""

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.vision.crop import Crop
from streamproc.vision.search import FaceSearch


def crops_in(photo: Frame, search: FaceSearch) -> list[Crop]:
    """A crop of each face, not yet described."""
    faces = (search.closely(photo, face) for face in search.everywhere(photo, settings.PHOTO_SCAN_PX))
    return [Crop.cut(photo, face) for face in faces if face.score >= settings.SURE_SCORE]
