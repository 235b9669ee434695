"""The pictures of a face that are kept, so that footage never needs decoding again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame, Image
from streamproc.media.jpeg import from_jpeg, to_jpeg
from streamproc.views import view_of
from streamproc.vision.face import Face, Floats
from streamproc.vision.pose import yaw
from streamproc.vision.quality import quality


@dataclass(frozen=True, eq=False)
class Crop:
    """A face with half a face of margin: unaligned, in colour."""

    time: float
    face: Face
    """In the frame's coordinates."""
    yaw: float
    quality: float
    jpeg: bytes = field(repr=False)
    descriptor: Floats = field(default_factory=lambda: np.empty(0, np.float32), repr=False)

    @classmethod
    def cut(cls, frame: Frame, face: Face) -> "Crop":
        area = crop_area(face.box)
        side = min(int(area.width), settings.CROP_PX)
        fineness = settings.SMALL_CROP_JPEG_QUALITY if side < settings.SMALL_CROP_PX else settings.CROP_JPEG_QUALITY
        jpeg = to_jpeg(frame.region(area, side, side), fineness)
        return cls(frame.time, face, yaw(face), quality(frame, face), jpeg)

    @property
    def view(self) -> int:
        """The centre of the view that it falls in, in degrees of yaw."""
        return view_of(self.yaw)

    def picture(self) -> tuple[Image, Face]:
        """The pixels, and the face in their coordinates."""
        image, area = from_jpeg(self.jpeg), crop_area(self.face.box)
        scale = len(image) / area.width
        return image, self.face.placed(Box(-area.x * scale, -area.y * scale, scale, scale), 1, 1)


def crop_area(face: Box) -> Box:
    """The part of the frame that a crop shows. Stored crops rely on this staying as it is."""
    return face.square(2).rounded()


def similarity(crop: Crop, others: Sequence[Crop]) -> float:
    """The highest cosine between the crop's descriptor and one of the others', or their mean."""
    known = np.stack([other.descriptor for other in others])
    known = np.vstack([known, known.mean(0)])
    return float((known @ crop.descriptor / np.linalg.norm(known, axis=1)).max() / np.linalg.norm(crop.descriptor))


def is_compatible(crop: Crop, earlier: Sequence[Crop]) -> bool:
    """Whether a face that was followed without a break can still be the same person's."""
    qualities = np.minimum(crop.quality, [other.quality for other in earlier])
    to_nearest = np.interp(qualities[-1], *settings.SWAP_SIMILARITY_BY_QUALITY)
    to_each = np.interp(qualities, *settings.CONTRADICTION_BY_QUALITY)
    contradicted = any(similarity(crop, [other]) < least for other, least in zip(earlier, to_each, strict=True))
    return bool(similarity(crop, earlier) >= to_nearest) and not contradicted


def best_spread(crops: Sequence[Crop], count: int) -> list[Crop]:
    """The best crop, and up to `count - 1` good ones that differ most in pose and time."""
    rest = sorted(crops, key=lambda crop: -crop.quality)
    span = max(crop.time for crop in rest) - min(crop.time for crop in rest) or 1.0
    chosen = [rest.pop(0)]

    def worth(crop: Crop) -> float:
        novelty = min(abs(crop.yaw - c.yaw) / settings.VIEW_DEGREES + abs(crop.time - c.time) / span for c in chosen)
        return crop.quality * (0.5 + min(novelty, 1.0))

    while rest and len(chosen) < count:
        chosen.append(max(rest, key=worth))
        rest.remove(chosen[-1])
    return sorted(chosen, key=lambda crop: crop.time)
