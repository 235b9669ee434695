"""The YuNet face detector (Wu, Peng and Yu, 2023)."""

import math
from collections import Counter
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Image
from streamproc.vision.face import Face, Floats
from streamproc.vision.model_files import YUNET
from streamproc.vision.network import Network
from streamproc.vision.yunet_graph import STRIDES, yunet_graph

_WINDOWS = {(side, side) for side in (settings.WINDOW_PX, settings.CLOSE_WINDOW_PX)}


class YuNet:
    def __init__(self, models: Path, device: str) -> None:
        self._graph, self._device = yunet_graph(models / YUNET.name), device
        self._networks: dict[tuple[int, int] | None, Network] = {}
        self._uses: Counter[tuple[int, int]] = Counter()
        self._scans = 0

    def __call__(self, image: Image, least_score: float) -> list[Face]:
        """The faces in a BGR image, the most confident first."""
        height, width = image.shape[:2]
        if height % STRIDES[-1] or width % STRIDES[-1]:
            image = cv2.copyMakeBorder(image, 0, -height % STRIDES[-1], 0, -width % STRIDES[-1], cv2.BORDER_CONSTANT)
        table = self._network_for(*image.shape[:2])(image)
        # The score is the geometric mean of two sigmoids, so neither is under its square.
        cells = np.flatnonzero(table[:, 1] >= -math.log(max(least_score, 1e-6) ** -2 - 1))
        if not len(cells):
            return []
        rows, grid = table[cells], _grid(*image.shape[:2])[cells]
        origins, strides = grid[:, :2], grid[:, 2:]
        sizes = np.exp(rows[:, 4:6]) * strides
        boxes = np.concatenate([(origins + rows[:, 2:4]) * strides - sizes / 2, sizes], axis=1).tolist()
        scores = ((1 + np.exp(-rows[:, :2].clip(-40))).prod(1) ** -0.5).tolist()
        return [
            Face(Box(*boxes[i]), (origins[i] + rows[i, 6:].reshape(5, 2)) * strides[i], scores[i])
            for i in cv2.dnn.NMSBoxes(boxes, scores, least_score, settings.SAME_FACE_IOU)
        ]

    def _network_for(self, height: int, width: int) -> Network:
        """One that is compiled for a size is a quarter faster, and spares the other a costly change of size."""
        size = height, width
        self._scans += size not in _WINDOWS
        key = size if size in _WINDOWS or size in self._networks or self._has_become_common(size) else None
        if key not in self._networks:
            self._networks[key] = Network(self._graph, key, self._device)
        return self._networks[key]

    def _has_become_common(self, size: tuple[int, int]) -> bool:
        self._uses[size] += 1
        is_large = (pixels := size[0] * size[1]) > settings.SCAN_PX**2
        needed = max(settings.COMMON_SIZE_PIXELS / pixels, is_large * settings.COMMON_LARGE_SHARE * self._scans)
        return self._uses[size] >= needed and len(self._networks) < settings.MOST_NETWORKS


@lru_cache(16)
def _grid(height: int, width: int) -> Floats:
    """(cells, 3): the column, the row and the stride of each."""
    grids = [np.meshgrid(range(width // stride), range(height // stride), stride) for stride in STRIDES]
    return np.concatenate([np.reshape(grid, (3, -1)).T for grid in grids], dtype=np.float32)
