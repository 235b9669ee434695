"""A feed-forward network with one hidden layer, as both layers use (section 4)."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamproc.settings import ensemble as settings
from streamproc.vision.face import Floats


class Network(NamedTuple):
    hidden_weights: Floats
    """(inputs, hidden units)"""
    hidden_biases: Floats
    output_weights: Floats
    """(hidden units, outputs)"""
    output_biases: Floats

    @classmethod
    def fit(cls, inputs: Floats, targets: NDArray[np.bool_], weights: Floats, hidden_units: int) -> "Network":
        """`targets` is (n, outputs): 1 for the right unit and 0 for all others."""
        centre, scale = inputs.mean(0), max(float(np.sqrt(inputs.var(0).mean())), 1e-9)
        learner = backpropagate((inputs - centre) / scale, targets, weights, hidden_units)
        (hidden, output), (hidden_biases, output_biases) = learner.coefs_, learner.intercepts_
        # The standardisation is folded into the weights.
        arrays = hidden / scale, hidden_biases - centre @ hidden / scale, output, output_biases
        return cls(*(np.asarray(array, np.float32) for array in arrays))

    def __call__(self, inputs: Floats) -> Floats:
        """(n, outputs): real values, before any squashing or threshold."""
        return np.tanh(inputs @ self.hidden_weights + self.hidden_biases) @ self.output_weights + self.output_biases


def backpropagate(inputs: Floats, targets: NDArray[np.bool_], weights: Floats, hidden_units: int) -> Any:
    """A fitted `MLPClassifier`, with one logistic unit for each column of `targets`."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    learner = MLPClassifier(
        hidden_layer_sizes=(hidden_units,),
        activation="tanh",
        solver="lbfgs",
        alpha=settings.WEIGHT_DECAY * len(inputs),
        max_iter=settings.ITERATIONS,
        random_state=settings.SEED,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return learner.fit(inputs, targets, sample_weight=weights / weights.mean())


def squash(outputs: Floats) -> Floats:
    """The logistic function of the output units: from 0 to 1."""
    return (1 + np.tanh(outputs / 2)) / 2
