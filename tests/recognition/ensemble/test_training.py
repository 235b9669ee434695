import numpy as np
import pytest

from streamproc.recognition.ensemble import EnsembleRecogniser, train
from streamproc.recognition.evidence import Evidence


def test_the_papers_settings_give_its_shapes(model):
    assert model["views"].tolist() == [-30, -20, -10, 0]
    assert model["first_basis"].shape == (4, 20, 128)
    assert (model["first_hidden_weights"].shape, model["first_output_weights"].shape) == ((4, 20, 15), (4, 15, 6))
    assert (model["second_hidden_weights"].shape, model["second_output_weights"].shape) == ((24, 15), (15, 24))


def test_the_same_data_gives_the_same_model(model, samples, reference):
    np.testing.assert_equal(train(samples, reference, "sface", "paper"), model)


@pytest.mark.parametrize(
    ("people", "yaws", "features", "size", "views"),
    [
        (1, (0,), "sface", 128, "wide"),
        (12, (-90, -60, -30, 0, 30, 60, 90), "sface", 128, "wide"),
        (3, (-30, -20, -10, 0, 10, 20, 30), "pixels", 1350, "seven"),
        (2, (0, 30), "lgbp", 60_000, "wide"),
    ],
)
def test_any_people_views_and_features(faces, people, yaws, features, size, views):
    reference = faces(range(100, 125), yaws, each=1, size=size)
    recogniser = EnsembleRecogniser(train(faces(range(people), yaws, 5, size), reference, features, views))

    scores = recogniser.scores(faces(range(people), yaws, 1, size, seed=1))

    assert recogniser.views.tolist() == list(yaws)
    assert (scores > 0.5).tolist() == np.eye(people, dtype=bool).tolist()
    assert recogniser.scores(reference).max() < 0.5


def test_people_may_lack_each_others_views(faces):
    people = faces([1], (0,), each=5), faces([2], (0, 60)), faces([3], (60,), each=5)
    samples = Evidence(*map(np.concatenate, zip(*people, strict=True)))
    recogniser = EnsembleRecogniser(train(samples, faces(range(100, 130), (0, 60), each=1), "sface", "wide"))
    assert (recogniser.scores(samples).diagonal() > 0.5).all()
