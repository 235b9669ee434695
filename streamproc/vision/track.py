"""One face, followed for as long as it is certainly the same."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.media.jpeg import to_jpeg
from streamproc.vision.crop import Crop, best_spread, is_compatible


class Waypoint(NamedTuple):
    time: float
    box: Box


class Picture(NamedTuple):
    """A reduced copy of a frame, and the frame's own size."""

    jpeg: bytes
    frame_size: tuple[int, int]

    @classmethod
    def of(cls, frame: Frame) -> "Picture":
        jpeg = to_jpeg(frame.image(settings.KEY_FRAME_PX), settings.KEY_FRAME_JPEG_QUALITY)
        return cls(jpeg, (frame.width, frame.height))


@dataclass(frozen=True, eq=False)
class Track:
    start: float
    end: float
    path: list[Waypoint]
    """Where the face was: at its first and last sighting, and whenever it had moved."""
    crops: list[Crop]
    picture: Picture = field(repr=False)
    """The key frame: the frame of the best crop."""

    @classmethod
    def of_still(cls, crop: Crop, picture: Picture) -> "Track":
        return cls(crop.time, crop.time, [Waypoint(crop.time, crop.face.box)], [crop], picture)

    @property
    def best(self) -> Crop:
        return max(self.crops, key=lambda crop: crop.quality)

    def is_continued_by(self, later: "Track") -> bool:
        """Whether `later`, whose first frame is this track's last, follows the same face."""
        in_place = self.path[-1].box.iou(later.path[0].box) > settings.SAME_FACE_IOU
        return in_place and any(is_compatible(crop, self.crops) for crop in later.crops)

    def joined(self, later: "Track") -> "Track":
        """This track and its continuation, as one."""
        picture = self.picture if self.best.quality >= later.best.quality else later.picture
        crops = best_spread(self.crops + later.crops, settings.CROPS_PER_TRACK)
        return Track(self.start, later.end, thinned(self.path + later.path), crops, picture)


class TrackChange(NamedTuple):
    """A track has started, has gained a crop, or has ended."""

    key: str
    """The same in all of a track's changes, and unlike any other's."""
    track: Track
    frame: Frame
    """That of the best crop."""
    ended: bool


def thinned(path: Iterable[Waypoint]) -> list[Waypoint]:
    """The first and last waypoints, and those at which the face had moved on."""
    first, *rest = path
    kept = [first]
    for waypoint in rest[:-1]:
        if waypoint.box.iou(kept[-1].box) < settings.WAYPOINT_IOU:
            kept.append(waypoint)
    if len(kept) > settings.MOST_WAYPOINTS:
        # Each pair becomes a box around both, so that a face can still be painted out.
        pairs = zip(kept[1::2], kept[2::2] + kept[-1:], strict=False)
        kept[1:] = [Waypoint(one.time, one.box.union(other.box)) for one, other in pairs]
    return kept + rest[-1:]


def box_at(path: list[Waypoint], time: float) -> Box:
    """Where the face was at `time`, or at the nearer end of its path."""
    return next((waypoint.box for waypoint in reversed(path) if waypoint.time <= time), path[0].box)
