import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve, top_k_accuracy_score

from streamproc.evaluation import metrics


@pytest.fixture(params=[1, 6], ids=["tied", "distinct"])
def pairs(request):
    random = np.random.default_rng(1)
    same = random.random(300) < 0.4
    return (random.normal(size=300) + 1.5 * same).round(request.param), same


def test_cmc_is_scikit_learns_top_k_accuracy():
    random = np.random.default_rng(2)
    truth = random.integers(9, size=200)
    scores = random.normal(size=(200, 9)) + np.eye(9)[truth]
    expected = [top_k_accuracy_score(truth, scores, k=k) for k in range(1, 9)]
    assert metrics.cmc(metrics.ranks(scores, truth), 8) == pytest.approx(expected)


def test_a_tie_counts_against_the_right_person_and_no_face_has_no_rank():
    ranks = metrics.ranks([[0.5, 0.5, 0.1], [-np.inf] * 3, [np.nan, 0, 0], [0.9, 0.5, 0.1]], [0, 0, 0, 0])
    assert ranks.tolist() == [2, np.inf, np.inf, 1]
    assert metrics.cmc(ranks, 3).tolist() == [0.25, 0.5, 0.5]


def test_roc_and_auc_are_scikit_learns(pairs):
    scores, same = pairs
    roc = metrics.roc(scores, same)
    np.testing.assert_allclose(roc, roc_curve(same, scores, drop_intermediate=False))
    assert roc.auc == pytest.approx(roc_auc_score(same, scores))


def test_equal_error_rate_and_accepts_at_a_false_accept_rate():
    roc = metrics.roc([8, 7, 6, 5, 4, 3, 2, 1], [1, 1, 1, 0, 1, 0, 0, 0])
    assert (roc.eer, roc.true_accepts_at(0.24), roc.true_accepts_at(0.25)) == (0.25, 0.75, 1)
    assert metrics.roc([1, 1], [1, 0]).eer == 0.5
    assert metrics.roc([2, 1], [1, 0]).eer == 0


def test_no_threshold_is_more_accurate_than_the_best(pairs):
    scores, same = pairs
    literal = max(np.mean((scores >= threshold) == same) for threshold in scores)
    assert np.mean((scores >= metrics.best_threshold(scores, same)) == same) == literal


def test_each_fold_is_judged_at_the_threshold_of_the_others():
    # Each fold alone could be judged without error.
    verdicts = metrics.verify([0.9, 0.7, 0.3, 0.1], [1, 0, 1, 0], ["a", "a", "b", "b"])
    assert verdicts.thresholds == pytest.approx([0.2, 0.2, 0.8, 0.8])
    assert verdicts.accuracy == 0.5


def test_a_pair_without_a_face_is_never_accepted():
    verdicts = metrics.verify([-np.inf, -np.inf, 0.5] * 2, [1, 1, 1] * 2, [0, 0, 0, 1, 1, 1])
    assert verdicts.correct.tolist() == [False, False, True] * 2


def test_open_set_rates():
    rates = metrics.open_set(named=[1, 1, 1, 0, 1, 0, 0], right=[1, 1, 0, 1, 0, 0, 0], enrolled=[1, 1, 1, 1, 0, 0, 0])
    assert rates == (0.5, 0.25, 0.25, 1 / 3)
    assert metrics.open_set([1], [1], [1]).strangers_named is None
