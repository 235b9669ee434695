"""The online stage: ranking, verifying and naming by RB descriptors."""

import numpy as np

from streamproc.recognition.decision import Decision, decide
from streamproc.recognition.evidence import Evidence, Pooled
from streamproc.recognition.rb import first_level, threshold, whitening
from streamproc.recognition.rb.equations import second_level_similarity
from streamproc.recognition.recogniser import Model
from streamproc.vision.face import Floats


class RBRecogniser:
    def __init__(self, model: Model, samples: Evidence) -> None:
        self._model = dict(model)  # an open .npz file would read an array again at each use
        self._people = self._pooled(samples)

    def scores(self, crops: Evidence) -> Floats:
        """(owners, people): the second-level similarity."""
        return second_level_similarity(self._pooled(crops).descriptors, self._people.descriptors)

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        """Scores and thresholds are on the scale of `direct` on SFace, so that they read alike."""
        tracks = self._pooled(crops)
        scores = second_level_similarity(tracks.descriptors, self._people.descriptors)
        decisions = decide(threshold.on_common_scale(self._model, scores), tracks, self._people)
        # Weak features give the right person low scores too.
        may_match = scores.max(1) >= self._model["stranger_below"]
        return {
            owner: decision._replace(status="unclear") if doubt and decision.status == "stranger" else decision
            for owner, decision, doubt in zip(tracks.owners.tolist(), decisions, may_match, strict=True)
        }

    def _pooled(self, crops: Evidence) -> Pooled:
        """Each crop is described in its own pose, and then the RB descriptors are pooled."""
        descriptors = describe(self._model, crops)
        if self._model["length_is_clarity"]:
            return crops._replace(descriptors=descriptors * np.linalg.norm(crops.descriptors, axis=1)[:, None]).pooled()
        pooled = crops._replace(descriptors=descriptors).pooled()
        frontal = np.where(pooled.frontal_clarities > 0, np.inf, 0).astype(np.float32)
        return pooled._replace(clarities=np.full_like(pooled.clarities, np.inf), frontal_clarities=frontal)


def describe(model: Model, crops: Evidence) -> Floats:
    """(crops, N): RB descriptors of unit length, whitened if the model is."""
    return whitening.apply(model, first_level.describe(model, crops))
