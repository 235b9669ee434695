import numpy as np
import pytest

from streamproc.recognition.evidence import Evidence


class World:
    """Made-up people as histograms. One person's views share no bins, but people alike in one view are so in all."""

    YAWS = (0, 10, 70, -70)

    def __init__(self, noise=0.3):
        self._rng, self._noise = np.random.default_rng(1), noise
        self._people = self._rng.normal(size=(400, 64))

    def photos(self, people, yaws=YAWS, quality=0.7, light=0):
        views = [(person, yaw) for person in people for yaw in yaws]
        features = np.full((len(views), 3, 64), 10.0)
        for row, (person, yaw) in enumerate(views):
            seen = self._people[person] + self._noise * self._rng.normal(size=64) + light * self._people[-1]
            features[row, round(yaw / 70) + 1] = np.maximum(10 + 2 * seen, 0)
        ids, angles = np.array(views).T
        return Evidence(
            ids,
            features.reshape(len(views), -1).astype(np.float32),
            angles.astype(np.float32),
            np.full(len(views), quality, np.float32),
        )


@pytest.fixture
def world(request):
    return World(*getattr(request, "param", ()))
