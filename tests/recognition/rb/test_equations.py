"""Each equation against a slow, literal reading of the paper."""

import math

import numpy as np
import pytest
from scipy.integrate import quad

from streamproc.recognition.rb import equations

SIMILARITIES = np.random.default_rng(0).uniform(-1, 1, (4, 9)).astype(np.float32)
VIEWS_OF_PEOPLE, STARTS = [[0, 1, 2], [3], [4, 5, 6, 7, 8]], np.array([0, 3, 4])


def cosine(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)


def best_views(face):
    return [max(face[view] for view in views) for views in VIEWS_OF_PEOPLE]


def test_equation_1_lists_the_similarity_to_each_person():
    expected = [np.divide(best_views(face), math.hypot(*best_views(face))) for face in SIMILARITIES]
    np.testing.assert_allclose(equations.rb_descriptor(SIMILARITIES, STARTS), expected, rtol=1e-5)


def test_equation_1_keeps_its_direction_for_a_face_far_from_everyone():
    near = equations.rb_descriptor(SIMILARITIES, STARTS)
    np.testing.assert_allclose(equations.rb_descriptor(SIMILARITIES.astype(float) * 1e-200, STARTS), near, rtol=1e-5)


def test_equation_2_takes_each_persons_best_view():
    assert equations.best_view_similarity(SIMILARITIES, STARTS).tolist() == list(map(best_views, SIMILARITIES))


def test_equation_3_is_the_cosine():
    expected = [[cosine(a, b) for b in SIMILARITIES[1:]] for a in SIMILARITIES]
    np.testing.assert_allclose(equations.second_level_similarity(SIMILARITIES, SIMILARITIES[1:]), expected, atol=1e-6)


def test_equation_4_sums_over_bins_and_regions_and_skips_empty_bins():
    p, *others = np.random.default_rng(0).poisson(0.8, (4, 100, 59)).astype(np.float32)
    bins = [(w, b) for w in range(100) for b in range(59)]
    expected = [sum(float(p[i] - q[i]) ** 2 / float(p[i] + q[i]) for i in bins if p[i] + q[i]) for q in others]
    assert equations.chi_square_distance(p.ravel(), [q.ravel() for q in others]) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("x", [0, 1, 37, 59, 87, 120])
def test_equation_5_is_the_upper_tail_with_59_degrees_of_freedom(x):
    lower_gamma = quad(lambda t: t ** (59 / 2 - 1) * math.exp(-t), 0, x / 2)[0]
    assert equations.chi_square_similarity(np.array([x])) == pytest.approx([1 - lower_gamma / math.gamma(59 / 2)])
