"""The YuNet face detector (Wu, Peng and Yu, 2023)."""

from functools import cache, lru_cache, partial
from pathlib import Path

import cv2
import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Image
from streamproc.vision.face import Face, Floats
from streamproc.vision.model_files import YUNET
from streamproc.vision.network import ANY_SIZE
from streamproc.vision.yunet_graph import STRIDES, yunet_network

# A change of input size costs more than a whole window, so each size of window gets a network of its own.
_WINDOWS = {(side, side): side for side in (settings.WINDOW_PX, settings.CLOSE_WINDOW_PX)}


class YuNet:
    def __init__(self, models: Path) -> None:
        self._network_for = cache(partial(yunet_network, models / YUNET.name))

    def __call__(self, image: Image, least_score: float) -> list[Face]:
        """The faces in a BGR image, the most confident first."""
        height, width = image.shape[:2]
        if height % STRIDES[-1] or width % STRIDES[-1]:
            image = cv2.copyMakeBorder(image, 0, -height % STRIDES[-1], 0, -width % STRIDES[-1], cv2.BORDER_CONSTANT)
        table = self._network_for(_WINDOWS.get((height, width), ANY_SIZE))(image)
        # The score is the geometric mean of two sigmoids.
        odds = 1 + np.exp(-table[:, :2].clip(-40))
        all_scores = (odds[:, 0] * odds[:, 1]) ** -0.5
        cells = np.flatnonzero(all_scores >= least_score)
        if not len(cells):
            return []
        rows, grid = table[cells], _grid(*image.shape[:2])[cells]
        origins, strides = grid[:, :2], grid[:, 2:]
        sizes = np.exp(rows[:, 4:6]) * strides
        boxes = np.concatenate([(origins + rows[:, 2:4]) * strides - sizes / 2, sizes], axis=1).tolist()
        scores = all_scores[cells].tolist()
        return [
            Face(Box(*boxes[i]), (origins[i] + rows[i, 6:].reshape(5, 2)) * strides[i], scores[i])
            for i in cv2.dnn.NMSBoxes(boxes, scores, 0.0, settings.SAME_FACE_IOU)
        ]


@lru_cache(16)
def _grid(height: int, width: int) -> Floats:
    """(cells, 3): the column, the row and the stride of each."""
    grids = [np.meshgrid(range(width // stride), range(height // stride), stride) for stride in STRIDES]
    return np.concatenate([np.reshape(grid, (3, -1)).T for grid in grids], dtype=np.float32)
