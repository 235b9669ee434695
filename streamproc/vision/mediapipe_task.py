"""Running MediaPipe's face detection task, without its reports to Google and its log lines."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from streamproc.geometry import Box
from streamproc.media.frame import Image
from streamproc.settings import mediapipe as settings
from streamproc.vision.face import Floats
from streamproc.vision.model_files import BLAZEFACE


class Detection(NamedTuple):
    """A face on BlazeFace's own conventions."""

    box: Box
    keypoints: Floats
    """(6, 2): the eyes, the tip of the nose, the middle of the mouth, the ears; the image's left first."""
    score: float


class FaceTask:
    """BlazeFace, which sees any image at 128 x 128 pixels.

    The process that makes one can no longer make HTTPS requests that heed `https_proxy`.
    """

    def __init__(self, models: Path) -> None:
        _bar_reports()
        with _quiet():
            self._mediapipe = mediapipe = import_module("mediapipe")
            model = mediapipe.tasks.BaseOptions(model_asset_buffer=(models / BLAZEFACE.name).read_bytes())
            options = mediapipe.tasks.vision.FaceDetectorOptions(model, min_detection_confidence=settings.LEAST_SCORE)
            self._task = mediapipe.tasks.vision.FaceDetector.create_from_options(options)
        atexit.register(self._close)

    def __call__(self, image: Image) -> list[Detection]:
        """The faces in a BGR image."""
        size = np.array(image.shape[1::-1], np.float32)
        rgb = self._mediapipe.Image(self._mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
        detections = []
        for found in self._task.detect(rgb).detections:
            box = found.bounding_box
            keypoints = np.array([(point.x, point.y) for point in found.keypoints], np.float32) * size
            if box.width > 0 and box.height > 0:
                score = found.categories[0].score
                detections.append(Detection(Box(box.origin_x, box.origin_y, box.width, box.height), keypoints, score))
        return detections

    def _close(self) -> None:
        with _quiet():
            self._task.close()


def _bar_reports() -> None:
    # MediaPipe has no opt-out. It uploads with libcurl, which reads these variables at each request,
    # and gives up on a proxy of an unknown scheme before it looks up a name or connects.
    os.environ["https_proxy"] = "none://none"
    for exemptions in ("no_proxy", "NO_PROXY"):
        os.environ.pop(exemptions, None)


@contextmanager
def _quiet() -> Iterator[None]:
    """Native code writes to the descriptor itself, past `sys.stderr`."""
    terminal = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)
