import numpy as np

from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.rb import whitening
from streamproc.settings.rb import SHRINKAGE


def test_whitened_cosines_are_those_of_the_shrunken_within_person_covariance():
    rng = np.random.default_rng(0)
    people = (rng.normal(3, 1, (20, 1, 6)) + rng.normal(size=(20, 5, 6)) @ rng.normal(size=(6, 6))).astype(np.float32)
    views = people.reshape(-1, 6)
    model = whitening.fit(Evidence(np.repeat(np.arange(20), 5), views, np.zeros(100), np.ones(100)))

    within = sum(np.cov(person.T) for person in people)
    metric = np.linalg.inv(within + SHRINKAGE * np.trace(within) / 6 * np.eye(6))
    products = (views - views.mean(0)) @ metric @ (views - views.mean(0)).T
    lengths = np.sqrt(products.diagonal())
    whitened = whitening.apply(model, views)
    np.testing.assert_allclose(whitened @ whitened.T, products / lengths / lengths[:, None], atol=1e-4)


def test_a_model_without_whitening_leaves_descriptors_alone():
    descriptors = unit(np.arange(6, dtype=np.float32).reshape(2, 3))
    np.testing.assert_array_equal(whitening.apply({}, descriptors), descriptors)
