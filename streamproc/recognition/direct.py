"""The `direct` method: the cosine between a track's pooled descriptor and a person's samples."""

import numpy as np

from streamproc import settings
from streamproc.recognition.decision import Decision, decide
from streamproc.recognition.evidence import Evidence, unit
from streamproc.vision.face import Floats


class DirectRecogniser:
    def __init__(self, samples: Evidence) -> None:
        self._samples = samples

    def scores(self, crops: Evidence) -> Floats:
        return scores(crops.pooled().descriptors, self._samples)

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        """A decision for each track that owns some of the crops."""
        tracks = crops.pooled()
        decisions = decide(scores(tracks.descriptors, self._samples), tracks, self._samples.pooled())
        return dict(zip(tracks.owners.tolist(), decisions, strict=True))


def scores(probes: Floats, samples: Evidence) -> Floats:
    """(probes, people): the cosine to each person's pooled samples, or to their nearest sample.

    Pooling is best for photos of one age; the nearest sample finds the child among the adult's
    photos. It is discounted, since more samples give a stranger more chances. So are turned
    samples, since two profiles look alike; they also weigh less in the pool.
    """
    turns = np.abs(samples.yaws)
    weights = np.interp(turns, *settings.SAMPLE_WEIGHT_BY_YAW).astype(np.float32)
    people = samples._replace(descriptors=samples.descriptors * weights[:, None]).pooled()
    pooled = probes @ people.descriptors.T - np.interp(people.yaws, *settings.SAMPLE_DISCOUNT_BY_YAW)
    each = probes @ unit(samples.descriptors).T - np.interp(turns, *settings.SAMPLE_DISCOUNT_BY_YAW).astype(np.float32)
    nearest = np.maximum.reduceat(each, samples.group_starts, axis=1)
    best: Floats = np.maximum(pooled, nearest - settings.DISCOUNT_PER_LOG_SAMPLES * np.log(people.counts))
    return best.astype(np.float32)


def indistinct_pairs(samples: Evidence) -> list[tuple[int, int]]:
    people = samples.pooled()
    alike = np.triu(people.descriptors @ people.descriptors.T, 1) >= settings.SAME_PERSON_SIMILARITY
    return [(int(a), int(b)) for a, b in people.owners[np.argwhere(alike)]]
