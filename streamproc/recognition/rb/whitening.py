"""Our addition to the paper: centring and whitening RB descriptors.

All faces resemble the reference people about equally, and the people resemble each other, so
plain descriptors are nearly parallel. Within-class whitening shrinks the directions in which one
person's descriptors vary, with pose and light, and leaves those that tell people apart.
"""

import numpy as np

from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.recogniser import Model
from streamproc.settings.rb import SHRINKAGE
from streamproc.vision.face import Floats


def fit(described: Evidence) -> Model:
    """From the (n, N) RB descriptors of several views of each person."""
    descriptors = described.descriptors
    people = np.split(descriptors, described.group_starts[1:])
    deviations = np.vstack([views - views.mean(0) for views in people]).astype(np.float64)
    variances, axes = np.linalg.eigh(deviations.T @ deviations)
    spreads = np.sqrt(variances / variances.mean() + SHRINKAGE)
    return {"centre": descriptors.mean(0), "whitening": (axes / spreads).astype(np.float32)}


def apply(model: Model, descriptors: Floats) -> Floats:
    """(n, N), of unit length. A model without whitening leaves them as the paper has them."""
    return unit((descriptors - model["centre"]) @ model["whitening"]) if "whitening" in model else descriptors
