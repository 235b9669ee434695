"""Ours, not the paper's: a name also needs closeness to the person's samples.

The networks reject only people like those of the rejection class. A visitor under the family's
camera is more like the family than like any reference photo, and would get one of their names.
"""

from typing import get_args

import numpy as np

from streamproc.choice import Choice, Features
from streamproc.recognition import methods
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.recogniser import Model, Recogniser


def remembered(features: Features, samples: Evidence) -> Model:
    arrays = {f"sample_{name}": array for name, array in samples._asdict().items()}
    return {"features": np.frombuffer(features.encode(), np.uint8), **arrays}


def second_opinion(model: Model) -> Recogniser:
    """The `direct` method on the same features and samples, with its calibrated thresholds."""
    [features] = (name for name in get_args(Features) if name.encode() == model["features"].tobytes())
    samples = Evidence(*(model[f"sample_{name}"] for name in Evidence._fields))
    return methods.recogniser(Choice("direct", features), {}, samples)
