"""The YuNet face detector (Wu, Peng and Yu, 2023)."""

from pathlib import Path

import cv2
import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Image
from streamproc.vision.face import Face
from streamproc.vision.model_files import YUNET
from streamproc.vision.network import ANY_SIZE, Network

STRIDES = (8, 16, 32)


class YuNet:
    def __init__(self, models: Path) -> None:
        self._any_size = Network(models / YUNET.name, ANY_SIZE)
        # A change of input size costs more than a whole tracking window, so windows get their own.
        self._window = Network(models / YUNET.name, settings.WINDOW_PX)

    def __call__(self, image: Image, least_score: float) -> list[Face]:
        """The faces in a BGR image, the most confident first."""
        height, width = image.shape[:2]
        padded = cv2.copyMakeBorder(image, 0, -height % STRIDES[-1], 0, -width % STRIDES[-1], cv2.BORDER_CONSTANT)
        is_window = height == width == settings.WINDOW_PX
        outputs = (self._window if is_window else self._any_size)(padded)
        rows = []
        for stride in STRIDES:
            squared_scores = (outputs[f"cls_{stride}"] * outputs[f"obj_{stride}"])[:, 0]
            cells = np.flatnonzero(squared_scores >= least_score**2)
            if not len(cells):
                continue
            origins = np.stack(np.divmod(cells, padded.shape[1] // stride)[::-1], axis=1)
            offsets = outputs[f"bbox_{stride}"][cells]
            sizes = np.exp(offsets[:, 2:]) * stride
            corners = (origins + offsets[:, :2]) * stride - sizes / 2
            landmarks = (np.tile(origins, 5) + outputs[f"kps_{stride}"][cells]) * stride
            rows.append(np.column_stack([np.sqrt(squared_scores[cells]), corners, sizes, landmarks]))
        if not rows:
            return []
        table = np.concatenate(rows)
        scores, boxes = table[:, 0].tolist(), table[:, 1:5].tolist()
        kept = cv2.dnn.NMSBoxes(boxes, scores, 0.0, settings.SAME_FACE_IOU)
        return [Face(Box(*boxes[i]), table[i, 5:].reshape(5, 2).astype(np.float32), scores[i]) for i in kept]
