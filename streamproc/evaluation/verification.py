"""Do these two files show one person? Accuracy by folds, and the ROC curve."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from streamproc.choice import Choice
from streamproc.evaluation import metrics
from streamproc.evaluation.metrics import Reals
from streamproc.evaluation.pairs import Pair
from streamproc.evaluation.reports import RocCurve, VerifyRates, VerifyReport
from streamproc.evaluation.shots import Shot, bands, descriptor_bytes, of_files
from streamproc.recognition import methods
from streamproc.recognition.evidence import Evidence
from streamproc.settings.evaluation import FALSE_ACCEPTS, HELD_DESCRIPTOR_BYTES


def verify(
    choice: Choice, pairs: Sequence[Pair], shots: Mapping[Path, Shot], reference: Evidence | None
) -> VerifyReport:
    """Some shot must have a face."""
    scores = _scores(choice, pairs, shots, reference)
    same, folds = np.array([pair.same for pair in pairs]), np.array([pair.fold for pair in pairs])
    correct = metrics.verify(scores, same, folds).correct
    turns = [float(np.maximum(shots[pair.first].turn, shots[pair.second].turn)) for pair in pairs]
    return VerifyReport(
        **vars(_rates(scores, same, correct)),
        recogniser=choice,
        by_fold={fold: float(correct[folds == fold].mean()) for fold in dict.fromkeys(folds.tolist())},
        by_yaw={band: _rates(scores[rows], same[rows], correct[rows]) for band, rows in bands(turns).items()},
    )


def _scores(choice: Choice, pairs: Sequence[Pair], shots: Mapping[Path, Shot], reference: Evidence | None) -> Reals:
    """(pairs,): the second file's score against a gallery of the first alone."""
    example = next(shot for shot in shots.values() if shot.crops)
    largest = descriptor_bytes(choice.features, example.crops[0]) * max(len(shot.crops) for shot in shots.values())

    @lru_cache(HELD_DESCRIPTOR_BYTES // largest)
    def described(path: Path) -> Evidence:
        return of_files(choice.features, [shots[path]])

    model = methods.train(choice, described(example.path), reference)
    scores = np.full(len(pairs), -np.inf)
    for row, (first, second, *_) in enumerate(pairs):
        if shots[first].crops and shots[second].crops:
            scores[row] = methods.recogniser(choice, model, described(first)).scores(described(second)).item()
    return scores


def _rates(scores: Reals, same: NDArray[np.bool_], correct: NDArray[np.bool_]) -> VerifyRates:
    counts = len(scores), int(np.isneginf(scores).sum()), float(correct.mean())
    if same.all() or not same.any() or np.isneginf(scores).all():
        return VerifyRates(*counts, None, None, None, None)
    roc = metrics.roc(scores, same)
    return VerifyRates(*counts, roc.auc, roc.eer, roc.true_accepts_at(FALSE_ACCEPTS), _corners(roc))


def _corners(roc: metrics.Roc) -> RocCurve:
    """The same line, without the points along its level and upright runs."""
    points = np.array([roc.false_accepts, roc.true_accepts])
    kept = np.concatenate([[True], (points[:, 2:] != points[:, :-2]).all(0), [True]])
    return RocCurve(*points[:, kept].tolist())
