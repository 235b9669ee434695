"""MediaPipe's face detector, on YuNet's conventions, so that everything after it works unchanged."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from streamproc.geometry import Box
from streamproc.media.frame import Image
from streamproc.settings import mediapipe as settings
from streamproc.vision.face import Face
from streamproc.vision.mediapipe_task import Detection, FaceTask
from streamproc.vision.search import distinct


class MediaPipe:
    def __init__(self, models: Path) -> None:
        self._task = FaceTask(models)

    def __call__(self, image: Image, least_score: float) -> list[Face]:
        """The faces in a BGR image, the most confident first."""
        faces = [as_face(detection) for detection in self._task(image)]
        for left, top, right, bottom in tiles(image.shape[1], image.shape[0]):
            for detection in self._task(image[top:bottom, left:right]):
                face = as_face(detection).placed(Box(left, top, 1, 1), 1, 1)
                faces.append(replace(face, score=face.score * settings.TILE_SCORE_SHARE))
        return distinct(face for face in faces if face.score >= least_score)


def as_face(detection: Detection) -> Face:
    """What YuNet would report for the same face."""
    points = (np.array(settings.KEYPOINT_WEIGHTS) @ detection.keypoints).astype(np.float32)
    width, height = (share * detection.box.size for share in settings.BOX_SHARES)
    x, y = points[5].tolist()
    return Face(Box.around((x, y), width, height), points[:5], float(np.interp(detection.score, *settings.SCORE_CURVE)))


def tiles(width: int, height: int) -> Iterator[tuple[int, int, int, int]]:
    """(left, top, right, bottom) of overlapping squares, of each size that is smaller than the image."""
    side = settings.SMALLEST_TILE_PX
    while side < max(width, height):
        for left, top in product(_starts(width, side), _starts(height, side)):
            yield left, top, min(left + side, width), min(top + side, height)
        side = round(side * settings.TILE_GROWTH)


def _starts(length: int, side: int) -> list[int]:
    room = max(0, length - side)
    steps = math.ceil(room / (side * (1 - settings.TILE_OVERLAP)))
    return [round(start) for start in np.linspace(0, room, steps + 1)]
