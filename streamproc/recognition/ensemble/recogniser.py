"""Recognising with a trained ensemble, in NumPy alone."""

import numpy as np
from numpy.typing import NDArray

from streamproc.recognition.decision import Decision
from streamproc.recognition.ensemble.layers import first_layer, from_arrays, second_layer
from streamproc.recognition.ensemble.second_opinion import second_opinion
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.recogniser import Model
from streamproc.settings import ensemble as settings
from streamproc.vision.face import Floats


class EnsembleRecogniser:
    """The classes are the enrolled people in ascending order of id, then rejection."""

    def __init__(self, model: Model) -> None:
        self.views: NDArray[np.int64] = model["views"]
        """The centres of those that were trained, in degrees of yaw."""
        self._people = np.unique(model["sample_owners"])
        self._channels, self._combiner = from_arrays(model)
        self._second_opinion = second_opinion(model)

    def view_outputs(self, crops: Evidence) -> Floats:
        """(crops, views, classes): what each view's network says alone."""
        return first_layer(self._channels, unit(crops.descriptors))

    def outputs(self, crops: Evidence) -> Floats:
        """(crops, views, classes): the second layer's share for each pose and identity."""
        return second_layer(self._combiner, self.view_outputs(crops))

    def poses(self, crops: Evidence) -> NDArray[np.int64]:
        """(crops,): the view that the second layer gives each, in degrees. The crops' own yaws play no part."""
        poses: NDArray[np.int64] = self.views[self.outputs(crops).sum(2).argmax(1)]
        return poses

    def scores(self, crops: Evidence) -> Floats:
        """(tracks, people): shares of a track's outputs, whatever the pose. Rejection has the rest."""
        totals = np.add.reduceat(self.outputs(crops).sum(1), crops.group_starts)
        shares: Floats = totals / totals.sum(1, keepdims=True)
        return shares[:, :-1]

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        """Where closeness withholds the name, the score and the threshold are those of closeness."""
        decisions = self._second_opinion.decide(crops)
        for (track, close), shares in zip(decisions.items(), self.scores(crops), strict=True):
            if close.status == "named":
                share = shares[self._people == close.person].item()
                named = share > settings.NAMING_SHARE
                decisions[track] = Decision("named" if named else "unclear", close.person, share, settings.NAMING_SHARE)
        return decisions
