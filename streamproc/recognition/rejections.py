"""What "this is not Ada" teaches: a face that is nearer to a rejected one than to Ada's is not named Ada."""

import numpy as np

from streamproc.recognition.decision import Decision, decide_without_people
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.recogniser import Recogniser
from streamproc.recognition.subsets import crops_of
from streamproc.settings import grouping as settings
from streamproc.vision.face import Floats


class Wary:
    """Any recogniser, made wary of the `rejected` faces: unit descriptors, owned by the person whom they are not.

    Without `dismissing`, the person stays the candidate. Only SFace is sure enough to drop that too.
    """

    def __init__(self, recogniser: Recogniser, samples: Evidence, rejected: Evidence, dismissing: bool) -> None:
        self._recogniser, self._samples, self._rejected, self._dismissing = recogniser, samples, rejected, dismissing

    def scores(self, crops: Evidence) -> Floats:
        return self._recogniser.scores(crops)

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        decisions, tracks = self._recogniser.decide(crops), crops.pooled()
        nearest = np.array([decisions[track].person for track in tracks.owners.tolist()])
        unnamed: dict[int, Decision] = {}
        for person in set(self._rejected.owners.tolist()).intersection(nearest.tolist()):
            faces = tracks.descriptors[nearest == person]
            against = (faces @ self._rejected.descriptors[self._rejected.owners == person].T).max(1)
            own = (faces @ unit(crops_of(self._samples, [person]).descriptors).T).max(1)
            doubted = against >= np.maximum(own, settings.DOUBTED_FROM)
            for track, score in zip(tracks.owners[nearest == person][doubted].tolist(), against[doubted], strict=True):
                if self._dismissing and score >= settings.DISMISSED_FROM:
                    unnamed = unnamed or decide_without_people(crops)
                    decisions[track] = unnamed[track]
                elif decisions[track].status == "named":
                    decisions[track] = decisions[track]._replace(status="unclear")
        return decisions
