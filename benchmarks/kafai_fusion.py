"""Whether a weighted mean of direct and whitened RB scores, on SFace, beats direct scores alone."""

import numpy as np

from benchmarks import kafai_lfw
from benchmarks import kafai_methods as shared
from benchmarks.faces import CFP_HELD_OUT, CFP_TUNING
from benchmarks.harness import report, row
from benchmarks.kafai_methods import DIRECT, WHITENED, apart
from streamproc.evaluation import metrics

WEIGHTS = np.linspace(0, 1, 11)
FALSE_ACCEPTS = 0.001


def run(seed: int) -> None:
    shared.heading("Fusion on SFace: the weight is tuned on CFP 1-125. The second column is direct alone")
    tuning, judging = _Trial(CFP_TUNING, CFP_HELD_OUT), _Trial(CFP_HELD_OUT, CFP_TUNING)
    weight = max(WEIGHTS, key=lambda weight: tuning.rank_1(weight).mean())
    report("Fusion: the weight of RB", weight)
    fused, direct = 100 * judging.rank_1(weight), 100 * judging.rank_1(0)
    report("Fusion: CFP 126-250, % of profiles at rank 1", fused.mean(), direct.mean())
    resampled = np.random.default_rng(seed).choice(fused - direct, (2000, len(fused))).mean(1)
    low, high = np.quantile(resampled, (0.025, 0.975))
    row("Fusion: its gain in points, 95% interval over people", f"{low:.1f}..{high:.1f}", "", "")
    report("Fusion: % of them verified at 0.1% false accepts", *(100 * judging.verified(w) for w in (weight, 0)))
    _, same, folds = kafai_lfw.pairs()
    on_lfw = (metrics.verify(_fused(kafai_lfw.pair_scores("sface"), w), same, folds).accuracy for w in (weight, 0))
    report("Fusion: LFW, % verified", *(100 * accuracy for accuracy in on_lfw))


def _fused(scores: dict[str, np.ndarray], weight: float) -> np.ndarray:
    """Strangers' scores have about the same spread in both, so they need no scaling."""
    return sum(share * scores[method] for share, method in ((1 - weight, DIRECT), (weight, WHITENED)) if share)


class _Trial:
    """Every profile against galleries of one frontal photo each: everyone's first, then their second, and so on."""

    def __init__(self, people: range, reference: range) -> None:
        photos, is_profile = shared.cfp("sface", people), shared.is_cfp_profile(people)
        model = shared.trained("sface", reference)
        self._scores = shared.all_scores("sface", model, apart(photos, is_profile), apart(photos, ~is_profile))
        self._truth = photos.owners[is_profile] - people.start
        _, firsts, counts = np.unique(photos.owners[~is_profile], return_index=True, return_counts=True)
        self._galleries = firsts + np.arange(counts.min())[:, None]
        self._same = photos.owners[is_profile, None] == photos.owners[~is_profile]

    def rank_1(self, weight: float) -> np.ndarray:
        """For each person."""
        scores = _fused(self._scores, weight)
        right = np.mean([metrics.ranks(scores[:, gallery], self._truth) == 1 for gallery in self._galleries], axis=0)
        return np.array([right[self._truth == person].mean() for person in np.unique(self._truth)])

    def verified(self, weight: float) -> float:
        return metrics.roc(_fused(self._scores, weight).ravel(), self._same.ravel()).true_accepts_at(FALSE_ACCEPTS)
