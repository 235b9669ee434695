import numpy as np
import pytest

from streamproc.recognition.ensemble import train
from streamproc.recognition.evidence import Evidence, unit

PAPER_YAWS = (-30, -20, -10, 0)


def _faces(people, yaws=PAPER_YAWS, each=4, size=128, seed=0):
    """Made-up descriptors, about as long as SFace's: a part for the person, one for the yaw, and noise."""

    def direction(*key):
        return unit(np.random.default_rng(key).standard_normal(size))

    owners, angles = np.array([(person, yaw) for person in people for yaw in yaws for _ in range(each)]).T
    noise = unit(np.random.default_rng(seed).standard_normal((len(owners), size)))
    clean = [direction(1, owner) + 0.4 * direction(2, yaw + 180) for owner, yaw in zip(owners, angles, strict=True)]
    descriptors = (11 * (clean + 0.3 * noise)).astype(np.float32)
    return Evidence(owners, descriptors, angles.astype(np.float32), np.full(len(owners), 0.8, np.float32))


@pytest.fixture(scope="session")
def faces():
    return _faces


@pytest.fixture(scope="session")
def reference():
    return _faces(range(100, 140), each=1)


@pytest.fixture(scope="session")
def samples():
    return _faces([3, 4, 7, 8, 20])


@pytest.fixture(scope="session")
def model(samples, reference):
    return train(samples, reference, "sface", "paper")
