"""The figures of face recognition. Higher scores are more alike; `-inf` stands for a face that was not found."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Reals = NDArray[np.float64]


def ranks(scores: ArrayLike, truth: ArrayLike) -> Reals:
    """(probes,): the place of the right person, from 1; infinite where their score is `-inf` or NaN.

    `scores` is (probes, people), and `truth` gives each probe's column. A tie counts against the right person.
    """
    table, columns = np.asarray(scores), np.asarray(truth, np.intp)
    own = table[np.arange(len(columns)), columns]
    return np.where(own > -np.inf, (table >= own[:, None]).sum(1), np.inf)


def cmc(places: ArrayLike, longest: int) -> Reals:
    """(longest,): the cumulative match characteristic of `ranks`. Item k - 1 is the rank-k rate."""
    curve: Reals = np.searchsorted(np.sort(places), np.arange(1, longest + 1), side="right") / np.size(places)
    return curve


class Roc(NamedTuple):
    """The rates of accepting each pair that scores a threshold or more. They run from (0, 0) to (1, 1)."""

    false_accepts: Reals
    true_accepts: Reals
    thresholds: Reals
    """Descending from infinity."""

    @property
    def auc(self) -> float:
        return float(np.trapezoid(self.true_accepts, self.false_accepts))

    @property
    def eer(self) -> float:
        """The equal error rate: where the curve has as many false accepts as false rejects."""
        return float(np.interp(0, self.false_accepts - (1 - self.true_accepts), self.false_accepts))

    def true_accepts_at(self, false_accepts: float) -> float:
        """The best rate that a threshold gives without more false accepts than this."""
        return float(self.true_accepts[self.false_accepts <= false_accepts].max())


def roc(scores: ArrayLike, same: ArrayLike) -> Roc:
    """Both are (pairs,). There must be pairs of both kinds."""
    thresholds, true_accepts, false_accepts = _accepted(scores, same)
    if not true_accepts[-1] or not false_accepts[-1]:
        raise ValueError("A ROC curve needs pairs of one person and pairs of two.")
    return Roc(false_accepts / false_accepts[-1], true_accepts / true_accepts[-1], thresholds)


def best_threshold(scores: ArrayLike, same: ArrayLike) -> float:
    """The most accurate threshold on these pairs: midway between two scores, and the highest of equals."""
    thresholds, true_accepts, false_accepts = _accepted(scores, same)
    usable = thresholds[thresholds > -np.inf]
    best = int(np.argmax((true_accepts - false_accepts)[: len(usable)]))
    return float(usable[best : best + 2].mean())


class Verdicts(NamedTuple):
    correct: NDArray[np.bool_]
    """(pairs,)"""
    thresholds: Reals
    """(pairs,): the one that judged each."""

    @property
    def accuracy(self) -> float:
        return float(self.correct.mean())


def verify(scores: ArrayLike, same: ArrayLike, folds: ArrayLike) -> Verdicts:
    """Judge each fold at the best threshold of the others, as LFW's protocol does. All are (pairs,)."""
    values, truth, fold_of = np.asarray(scores, np.float64), np.asarray(same, bool), np.asarray(folds)
    if len(names := np.unique(fold_of)) < 2:
        raise ValueError("Verification needs two folds or more.")
    thresholds = np.empty(len(values))
    for fold in names:
        thresholds[fold_of == fold] = best_threshold(values[fold_of != fold], truth[fold_of != fold])
    return Verdicts((values >= thresholds) == truth, thresholds)


class OpenSet(NamedTuple):
    """Shares from 0 to 1; None where there is no probe of that kind."""

    named_right: float | None
    """Of enrolled people's probes. The first three add up to 1."""
    named_wrong: float | None
    missed: float | None
    strangers_named: float | None
    """Of strangers' probes."""


def open_set(named: ArrayLike, right: ArrayLike, enrolled: ArrayLike) -> OpenSet:
    """All are (probes,): whether each got a name, whether its nearest person is the right one, and is enrolled."""
    is_named, is_right, known = (np.asarray(flags, bool) for flags in (named, right, enrolled))
    return OpenSet(
        mean((is_named & is_right)[known]),
        mean((is_named & ~is_right)[known]),
        mean(~is_named[known]),
        mean(is_named[~known]),
    )


def mean(values: ArrayLike) -> float | None:
    """None for no values."""
    return float(np.mean(np.asarray(values))) if np.size(values) else None


def _accepted(scores: ArrayLike, same: ArrayLike) -> tuple[Reals, Reals, Reals]:
    """Infinity and each distinct score, descending; and how many pairs of one person, and of two, reach each."""
    distinct, place = np.unique(-np.asarray(scores, np.float64), return_inverse=True)
    truth = np.asarray(same, bool)
    true, false = (np.bincount(place[kind] + 1, minlength=len(distinct) + 1).cumsum() for kind in (truth, ~truth))
    return np.append(np.inf, -distinct), true.astype(np.float64), false.astype(np.float64)
