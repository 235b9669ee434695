"""Keeping an erased face out of tracks and pictures."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from streamproc import settings
from streamproc.errors import LibraryError
from streamproc.geometry import Box
from streamproc.media.jpeg import from_jpeg, to_jpeg
from streamproc.vision.crop import Crop, crop_area
from streamproc.vision.track import Track, Waypoint, box_at


class Erasure(NamedTuple):
    """When and where a forgotten face was."""

    start: float
    end: float
    path: list[Waypoint]

    @classmethod
    def of(cls, crop: Crop) -> "Erasure":
        """For a face that was seen in one frame."""
        return cls(crop.time, crop.time, [Waypoint(crop.time, crop.face.box)])


def is_erased(track: Track, erasures: Sequence[Erasure]) -> bool:
    """Whether most of the track's crops show an erased face."""
    hits = sum(
        any(box.iou(crop.face.box) > settings.SAME_FACE_IOU for box in _boxes(erasures, crop.time))
        for crop in track.crops
    )
    return 2 * hits >= len(track.crops)


def redacted(track: Track, erasures: Sequence[Erasure]) -> Track:
    """The track, with the erased faces painted out of its key frame and its crops' margins."""
    crops = [redacted_crop(crop, erasures) for crop in track.crops]
    return replace(track, crops=crops, picture=track.picture._replace(jpeg=redacted_frame(track, erasures)))


def redacted_frame(track: Track, erasures: Sequence[Erasure]) -> bytes:
    frame = Box(0, 0, *track.picture.frame_size)
    return _painted(track.picture.jpeg, frame, track.best, erasures, settings.KEY_FRAME_JPEG_QUALITY)


def redacted_crop(crop: Crop, erasures: Sequence[Erasure]) -> Crop:
    return replace(crop, jpeg=_painted(crop.jpeg, crop_area(crop.face.box), crop, erasures, settings.CROP_JPEG_QUALITY))


def _painted(jpeg: bytes, area: Box, own: Crop, erasures: Sequence[Erasure], quality: int) -> bytes:
    """The picture shows `area` of the frame from which `own` was cut, whose face is spared."""
    heads = _heads(erasures, own.time)
    if not jpeg or not any(head.intersection(area).area for head in heads):
        return jpeg
    try:
        image = from_jpeg(jpeg)
    except LibraryError:
        return b""  # It is damaged and cannot be painted, yet some viewer may show a part of it.
    mask = np.zeros(image.shape[:2], bool)
    for box, hidden in [*((head, True) for head in heads), (own.face.box, False)]:
        inside = box.intersection(area).shifted(-area.x, -area.y)
        x, y, width, height = (round(length * image.shape[1] / area.width) for length in inside)
        mask[y : y + height, x : x + width] = hidden
    image[mask] = 0
    return to_jpeg(image, quality)


def _boxes(erasures: Sequence[Erasure], time: float) -> list[Box]:
    return [box_at(erasure.path, time) for erasure in erasures if erasure.start <= time <= erasure.end]


def _heads(erasures: Sequence[Erasure], time: float) -> list[Box]:
    """A face may still show just before and after its track, ever further from where it was seen."""
    apart = ((box_at(path, time), max(start - time, time - end, 0)) for start, end, path in erasures)
    return [
        # A long path's boxes are merged, and may be far from square.
        box.square(settings.REDACTED_FACES + settings.REDACTED_FACES_PER_S * seconds).union(box)
        for box, seconds in apart
        if seconds <= settings.REDACTION_PAD_S
    ]
