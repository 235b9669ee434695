import math
import subprocess
import sys

import numpy as np
import pytest

from streamproc.recognition.direct import DirectRecogniser
from streamproc.recognition.ensemble import EnsembleRecogniser, train
from streamproc.recognition.evidence import unit


def literal_network(inputs, hidden_weights, hidden_biases, output_weights, output_biases):
    def layer(values, weights, biases):
        return [bias + sum(value * weights[i][j] for i, value in enumerate(values)) for j, bias in enumerate(biases)]

    return layer([math.tanh(x) for x in layer(inputs, hidden_weights, hidden_biases)], output_weights, output_biases)


def test_both_layers_equal_a_literal_version(model, faces):
    probes, parts = (
        faces([4, 50], each=1, seed=1),
        ("hidden_weights", "hidden_biases", "output_weights", "output_biases"),
    )
    recogniser = EnsembleRecogniser(model)
    for row, face in enumerate(unit(probes.descriptors)):
        cascaded = []
        for view in range(4):
            coefficients = [eigenface @ (face - model["first_mean"][view]) for eigenface in model["first_basis"][view]]
            cascaded += literal_network(coefficients, *(model[f"first_{part}"][view] for part in parts))
        odds = np.exp(literal_network(cascaded, *(model[f"second_{part}"] for part in parts)))

        assert recogniser.view_outputs(probes)[row].ravel() == pytest.approx(cascaded, abs=1e-4)
        assert recogniser.outputs(probes)[row].ravel() == pytest.approx(odds / odds.sum(), abs=1e-4)


def test_identity_and_pose_come_together_without_the_estimated_yaw(model, faces):
    probes, recogniser = faces([3, 7, 20], seed=1), EnsembleRecogniser(model)
    blind = probes._replace(yaws=np.zeros_like(probes.yaws))
    assert [(d.status, d.person) for d in recogniser.decide(blind).values()] == [("named", n) for n in (3, 7, 20)]
    assert np.mean(recogniser.poses(blind) == probes.yaws) > 0.5  # Chance is a quarter.


def test_strangers_are_strangers(model, faces):
    decisions = EnsembleRecogniser(model).decide(faces(range(50, 60), seed=1))
    assert list(decisions) == list(range(50, 60))
    assert {decision.status for decision in decisions.values()} <= {"stranger", "unclear"}
    assert sum(decision.status == "stranger" for decision in decisions.values()) > 5


def test_a_stranger_under_the_same_camera_fools_the_networks_but_gets_no_name(faces, reference):
    def filmed(some):
        return some._replace(descriptors=some.descriptors + 0.8 * faces([999], (90,), 1).descriptors)

    recogniser = EnsembleRecogniser(train(filmed(faces([1, 2, 3])), reference, "sface", "paper"))
    strangers = filmed(faces(range(50, 90), (0,), seed=1))
    fooled = recogniser.scores(strangers).max(1) > 0.5
    assert fooled.any()
    assert "named" not in {decision.status for decision in recogniser.decide(strangers).values()}


def test_the_rejection_class_withholds_a_name_that_closeness_would_give(faces):
    def twins(some):
        return some._replace(descriptors=some.descriptors + faces([999], (90,), 1).descriptors * 1.5)

    samples, probe = twins(faces([1], (0,), 8)), twins(faces([2], (0,), seed=1))
    recogniser = EnsembleRecogniser(train(samples, twins(faces([2], (0,), 20)), "sface", "wide"))
    assert DirectRecogniser(samples).decide(probe)[2].status == "named"
    assert recogniser.decide(probe)[2][:2] == ("unclear", 1)


def test_a_stored_model_needs_neither_pickle_nor_scikit_learn(model, tmp_path):
    np.savez(tmp_path / "model.npz", allow_pickle=False, **model)
    program = """
import sys, numpy
from streamproc.recognition.ensemble import EnsembleRecogniser
from streamproc.recognition.evidence import Evidence
model = numpy.load(sys.argv[1])
decisions = EnsembleRecogniser(model).decide(Evidence(*(model["sample_" + name] for name in Evidence._fields)))
print([d.person for d in decisions.values() if d.status == "named"], "sklearn" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", program, tmp_path / "model.npz"], text=True)
    assert output.strip() == "[3, 4, 7, 8, 20] False"
