import numpy as np
import pytest
from scipy.special import softmax
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import scale

from streamproc.recognition.ensemble.layers import second_layer
from streamproc.recognition.ensemble.network import Network, combining_network

LABELS = np.arange(90) % 3
INPUTS = (np.random.default_rng(0).normal(5, [1, 2, 3, 0.1, 1, 9], (90, 6)) + 8 * np.eye(6)[LABELS]).astype(np.float32)
OPTIONS = {"hidden_layer_sizes": (15,), "activation": "tanh", "solver": "lbfgs", "max_iter": 20, "random_state": 0}


def test_the_kept_weights_give_scikit_learns_regression():
    learner = MLPRegressor(**OPTIONS)
    network = Network.fit(learner, INPUTS, np.eye(3)[LABELS], np.ones(90))
    assert network(INPUTS) == pytest.approx(learner.predict(scale(INPUTS.astype(float))), abs=1e-4)


def test_the_kept_weights_give_scikit_learns_probabilities():
    learner = MLPClassifier(**OPTIONS)
    network = Network.fit(learner, INPUTS, LABELS, np.ones(90))
    assert softmax(network(INPUTS), 1) == pytest.approx(learner.predict_proba(scale(INPUTS.astype(float))), abs=1e-4)


@pytest.mark.parametrize("units", [(0, 2, 5), (4, 1, 4)])
def test_the_second_layer_never_chooses_a_unit_without_examples(units):
    labels = np.array(units)[LABELS]
    shares = second_layer(combining_network(INPUTS, labels, np.ones(90)), INPUTS.reshape(90, 2, 3)).reshape(90, 6)
    assert np.mean(shares.argmax(1) == labels) > 0.97
    assert not np.delete(shares, units, axis=1).any()
