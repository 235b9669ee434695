"""SFace features (Zhong et al., 2021)."""

from pathlib import Path

import cv2
import numpy as np

from streamproc.recognition.features.sface_graph import sface_graph
from streamproc.vision.alignment import align
from streamproc.vision.crop import Crop
from streamproc.vision.exposure import brightened
from streamproc.vision.face import Floats
from streamproc.vision.model_files import SFACE
from streamproc.vision.network import Network

_SIDE = 112
# Where the network's training pictures have their landmarks.
_TEMPLATE = np.array([[38.29, 51.70], [73.53, 51.50], [56.03, 71.74], [41.55, 92.37], [70.73, 92.20]], np.float32)


class SFace:
    def __init__(self, models: Path, device: str) -> None:
        self._network = Network(sface_graph(models / SFACE.name), (_SIDE, _SIDE), device)

    def __call__(self, crop: Crop, thorough: bool = False) -> Floats:
        """A (128,) descriptor. It is not normalised: its length grows with how clear the face is.

        `thorough` averages it with that of the mirror image, at twice the cost.
        """
        image, face = crop.picture()
        aligned = align(image, face.landmarks, _TEMPLATE, _SIDE, _SIDE)
        aligned = cv2.cvtColor(brightened(aligned, aligned[40:96:2, 36:76:2]), cv2.COLOR_BGR2RGB)
        views = (aligned, cv2.flip(aligned, 1)) if thorough else (aligned,)
        descriptor: Floats = np.mean([self._network(view).copy() for view in views], axis=0)
        return descriptor
