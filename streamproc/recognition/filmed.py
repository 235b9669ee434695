"""A higher bar for names that rest on samples from the library's own video.

The usual thresholds are set for photos taken elsewhere. Against a frame from the same camera, a stranger scores
far more, the more so the less clear the two faces are.
"""

import numpy as np

from streamproc.recognition.decision import Decision
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.recogniser import Recogniser
from streamproc.recognition.subsets import crops_of
from streamproc.settings import grouping as settings
from streamproc.vision.face import Floats


class Strict:
    """`filmed` are some of the samples of `recogniser`. `without_them` knows only the others, and its names stand."""

    def __init__(self, recogniser: Recogniser, filmed: Evidence, without_them: Recogniser | None) -> None:
        people = filmed.pooled()
        self._clarities = dict(zip(people.owners.tolist(), people.clarities.tolist(), strict=True))
        self._recogniser, self._without_them = recogniser, without_them

    def scores(self, crops: Evidence) -> Floats:
        return self._recogniser.scores(crops)

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        decisions, tracks = self._recogniser.decide(crops), crops.pooled()
        short = []
        for track, clarity in zip(tracks.owners.tolist(), tracks.clarities.tolist(), strict=True):
            status, person, score, threshold = decisions[track]
            if status == "stranger" or person not in self._clarities:
                continue
            least = np.interp((clarity + self._clarities[person]) / 2, *settings.FILMED_THRESHOLD_BY_CLARITY)
            if score < (threshold := max(threshold, float(least))):
                short.append(track)
                status = "unclear"
            decisions[track] = Decision(status, person, score, threshold)
        if short and self._without_them:
            for track, decision in self._without_them.decide(crops_of(crops, short)).items():
                if decision.status == "named" and decision.person == decisions[track].person:
                    decisions[track] = decision
        return decisions
