"""A feed-forward network with one hidden layer, as both layers use (section 4)."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamproc.settings import ensemble as settings
from streamproc.vision.face import Floats

_NEVER = -1e9
"""A bias that gives its unit a share of 0."""


class Network(NamedTuple):
    hidden_weights: Floats
    """(inputs, hidden units)"""
    hidden_biases: Floats
    output_weights: Floats
    """(hidden units, outputs)"""
    output_biases: Floats

    @classmethod
    def fit(cls, learner: Any, inputs: Floats, targets: NDArray[Any], weights: Floats) -> "Network":
        """Train one of scikit-learn's perceptrons on standardised inputs, and keep its weights."""
        from sklearn.exceptions import ConvergenceWarning

        centre, scale = inputs.mean(0), inputs.std(0)
        scale[scale == 0] = 1
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            learner.fit((inputs - centre) / scale, targets, sample_weight=weights / weights.mean())
        (hidden, output), (hidden_biases, output_biases) = learner.coefs_, learner.intercepts_
        hidden = hidden / scale[:, None]
        arrays = hidden, hidden_biases - centre @ hidden, output, output_biases
        return cls(*(np.asarray(array, np.float32) for array in arrays))

    def __call__(self, inputs: Floats) -> Floats:
        """(n, outputs): real values, before any squashing or threshold."""
        return np.tanh(inputs @ self.hidden_weights + self.hidden_biases) @ self.output_weights + self.output_biases


def view_network(coefficients: Floats, labels: NDArray[np.intp], classes: int, weights: Floats) -> Network:
    """Figure 5: least squares, to 1 at the right class's unit and 0 at the others."""
    from sklearn.neural_network import MLPRegressor

    learner = MLPRegressor(**_options(0, classes, len(labels)))
    return Network.fit(learner, coefficients, np.eye(classes, dtype=np.float32)[labels], weights)


def combining_network(inputs: Floats, labels: NDArray[np.intp], weights: Floats) -> Network:
    """Figure 6: as many outputs as inputs, of which `labels` gives the right one. They are for a softmax."""
    from sklearn.neural_network import MLPClassifier

    outputs = inputs.shape[1]
    learner = MLPClassifier(**_options(1, outputs, len(labels)))
    network = Network.fit(learner, inputs, labels, weights)
    # scikit-learn has no unit for a label without examples, and of two labels only for the second.
    units = learner.classes_[-len(network.output_biases) :]
    output_weights = np.zeros((len(network.hidden_biases), outputs), np.float32)
    output_biases = np.full(outputs, _NEVER, np.float32)
    output_biases[learner.classes_] = 0
    output_weights[:, units], output_biases[units] = network.output_weights, network.output_biases
    return network._replace(output_weights=output_weights, output_biases=output_biases)


def _options(layer: int, outputs: int, faces: int) -> dict[str, object]:
    return {
        "hidden_layer_sizes": (round(settings.HIDDEN_UNITS * max(1, outputs / settings.PAPER_OUTPUTS[layer])),),
        "activation": "tanh",
        "solver": "lbfgs",
        "alpha": settings.WEIGHT_DECAY[layer] * faces,
        "max_iter": settings.ITERATIONS,
        "random_state": settings.SEED,
    }
