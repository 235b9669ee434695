import numpy as np
import pytest
from sklearn.decomposition import PCA

from streamproc.recognition.ensemble.eigenfaces import Eigenfaces

FACES = (np.random.default_rng(0).standard_normal((40, 60)) * np.geomspace(3, 0.3, 60) + 1).astype(np.float32)


def test_they_are_the_leading_eigenvectors_of_the_covariance():
    mean = sum(FACES.astype(float)) / len(FACES)
    covariance = sum(np.outer(face - mean, face - mean) for face in FACES) / len(FACES)
    literal = np.linalg.eigh(covariance)[1].T[::-1][:20]

    space = Eigenfaces.fit(FACES, np.ones(40), 20)

    literal *= np.sign((literal * space.basis).sum(1, keepdims=True))
    assert space.basis == pytest.approx(literal, abs=1e-4)
    coefficients = [[eigenface @ (face - mean) for eigenface in literal] for face in FACES]
    assert space.coefficients(FACES) == pytest.approx(np.array(coefficients), abs=1e-3)


def test_a_weight_counts_as_repeats_do_in_scikit_learn():
    repeats = np.arange(40) % 3 + 1
    theirs = PCA(20, svd_solver="full").fit(np.repeat(FACES, repeats, axis=0)).transform(FACES)
    assert abs(Eigenfaces.fit(FACES, repeats, 20).coefficients(FACES)) == pytest.approx(abs(theirs), abs=1e-3)


@pytest.mark.parametrize("distinct", [1, 4])
def test_those_past_the_rank_are_zero(distinct):
    space = Eigenfaces.fit(np.tile(FACES[:distinct], (8, 1)), np.ones(8 * distinct), 20)
    assert np.linalg.norm(space.basis, axis=1)[1:] == pytest.approx(1.0 * (np.arange(1, 20) < distinct - 1), abs=1e-4)
    assert np.isfinite(space.basis).all()
