from pathlib import Path

import numpy as np
import pytest

from streamproc.evaluation.shots import Shot
from streamproc.vision.crop import Crop


@pytest.fixture
def shot():
    """Makes a shot of `person`. Its face has the descriptor of `looks_like`, which is unlike anyone else's."""
    paths = (Path(f"{number}.jpg") for number in range(1000))

    def shot(person, looks_like=None, yaw=0.0, crops=1):
        descriptor = 12 * np.eye(128, dtype=np.float32)[person if looks_like is None else looks_like]
        return Shot(person, next(paths), [Crop(0, None, yaw, 0.8, b"", descriptor)] * crops)

    return shot
