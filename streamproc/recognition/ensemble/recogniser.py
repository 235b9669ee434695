"""Recognising with a trained ensemble."""

import numpy as np

from streamproc.recognition.decision import Decision
from streamproc.recognition.ensemble.layers import first_layer, from_arrays, second_layer
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.recogniser import Model
from streamproc.vision.face import Floats


class EnsembleRecogniser:
    def __init__(self, model: Model) -> None:
        self._people, self._views = model["people"], model["views"]
        self._channels, self._combiner = from_arrays(model)

    def outputs(self, crops: Evidence) -> Floats:
        return second_layer(self._combiner, first_layer(self._channels, unit(crops.descriptors)))

    def poses(self, crops: Evidence) -> Floats:
        return self._views[self.outputs(crops).sum(2).argmax(1)]

    def scores(self, crops: Evidence) -> Floats:
        identity = np.add.reduceat(self.outputs(crops).sum(1), crops.group_starts)
        return (identity / identity.sum(1, keepdims=True))[:, :-1]

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        return {
            int(owner): Decision(
                "named" if row.max() >= 0.7 else "unclear", int(self._people[row.argmax()]), float(row.max()), 0.7
            )
            for owner, row in zip(crops.owners[crops.group_starts], self.scores(crops), strict=True)
        }
