"""Features: each module here but `sface` has `describe(crop)`, which gives a (d,) vector.

SFace needs its network, and every crop carries its SFace descriptor from the scan.
"""

from collections.abc import Iterable
from importlib import import_module

import numpy as np

from streamproc.choice import Features
from streamproc.recognition.evidence import Evidence
from streamproc.vision.crop import Crop
from streamproc.vision.face import Floats


def describe(features: Features, crop: Crop) -> Floats:
    if features == "sface":
        return crop.descriptor
    descriptor: Floats = import_module(f"{__name__}.{features}").describe(crop)
    return descriptor


def evidence(features: Features, owned: Iterable[tuple[int, Crop]]) -> Evidence:
    """Describe one or more (owner, crop) pairs. The rows are sorted by owner."""
    owners, crops = zip(*sorted(owned, key=lambda pair: pair[0]), strict=True)
    first = describe(features, crops[0])
    # Filled in place: a list of the longest features would double the memory.
    descriptors = np.empty((len(crops), len(first)), np.float32)
    for row, crop in enumerate(crops):
        descriptors[row] = describe(features, crop) if row else first
    yaws, qualities = np.array([(crop.yaw, crop.quality) for crop in crops], np.float32).T
    return Evidence(np.array(owners), descriptors, yaws, qualities)
