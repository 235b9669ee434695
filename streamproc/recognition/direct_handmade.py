"""The `direct` method on features other than SFace: Kafai et al.'s baseline, "direct LBP"."""

import math

import numpy as np

from streamproc.choice import Features
from streamproc.recognition.decision import Decision
from streamproc.recognition.evidence import Evidence, unit
from streamproc.settings import features as settings
from streamproc.vision.face import Floats


class HandmadeRecogniser:
    def __init__(self, features: Features, samples: Evidence) -> None:
        self._features = features
        self._samples = samples._replace(descriptors=unit(samples.descriptors))

    def scores(self, crops: Evidence) -> Floats:
        """(tracks, people): the mean, over a track's crops, of the cosine to a person's nearest sample.

        Scores are pooled, not descriptors: the mean of anyone's histograms resembles everyone's.
        """
        cosines = unit(crops.descriptors) @ self._samples.descriptors.T
        nearest = np.maximum.reduceat(cosines, self._samples.group_starts, axis=1)
        starts = crops.group_starts
        means = np.add.reduceat(nearest, starts) / np.diff(starts, append=len(nearest))[:, None]
        return np.asarray(means, np.float32)

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        """Nobody is called a stranger: under another light, the right person scores as low as one."""
        scores = self.scores(crops)
        for_one_sample, per_log_samples, margin = settings.THRESHOLDS[self._features]
        threshold = for_one_sample + per_log_samples * math.log(len(self._samples.owners))
        people = self._samples.owners[self._samples.group_starts]
        decisions = {}
        for track, row in zip(crops.owners[crops.group_starts].tolist(), scores, strict=True):
            best, *others = sorted(row.tolist(), reverse=True)
            named = best >= threshold and best - max(others, default=-1.0) >= margin
            decisions[track] = Decision("named" if named else "unclear", int(people[row.argmax()]), best, threshold)
        return decisions
