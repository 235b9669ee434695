"""The open-set threshold, learned by cross-validation on the reference set (section II-A).

What is learned is where strangers' scores lie. That puts any features and similarity on the scale
of `decision.py`, which then allows for the gallery's size, pose, quality, pooling and camera.
"""

from collections.abc import Iterator
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.rb import whitening
from streamproc.recognition.rb.equations import second_level_similarity
from streamproc.recognition.recogniser import Model
from streamproc.recognition.subsets import crops_where
from streamproc.settings import rb as settings
from streamproc.vision.face import Floats


def learn(described: Evidence, whiten: bool) -> Model:
    """From (n, N) RB descriptors of the reference people, whose ids are their columns."""
    strangers, matches = (np.concatenate(scores) for scores in zip(*_held_out_scores(described, whiten), strict=True))
    z = _fisher(strangers)
    usual, rare = np.quantile(z, (0.5, 1 - settings.RARE_SHARE))
    # A small set has too few pairs to show the tail, which is then taken to be no thinner than a normal one.
    tail = max(rare - usual, z.std() * NormalDist().inv_cdf(1 - settings.RARE_SHARE))
    caution = np.interp(described.descriptors.shape[1], *settings.CAUTION_BY_PEOPLE)
    return {
        "usual": np.array(np.tanh(usual)),
        "threshold": np.array(np.tanh(usual + caution * tail)),
        "stranger_below": np.array(np.quantile(matches, settings.MISSED_SHARE) if len(matches) else -1.0),
    }


def on_common_scale(model: Model, scores: Floats) -> Floats:
    """The cosines that strangers reach as rarely with `direct` on SFace as they reach these scores."""
    usual, rare = _fisher(np.array([model["usual"], model["threshold"]]))
    common_usual, common_rare = np.arctanh([settings.USUAL_SCORE, settings.RARE_SCORE])
    rarity = (_fisher(scores) - usual) / (rare - usual if rare > usual else np.inf)
    common: Floats = np.tanh(common_usual + rarity * (common_rare - common_usual)).astype(np.float32)
    return common


def _held_out_scores(described: Evidence, whiten: bool) -> Iterator[tuple[Floats, Floats]]:
    """For each fold, the scores between different people, and between good views of one person.

    The fold's people leave the reference set, and each of their views is in turn a sample and a probe.
    """
    folds = np.arange(described.descriptors.shape[1]) % settings.FOLDS
    for fold in range(settings.FOLDS):
        reduced = described._replace(descriptors=unit(described.descriptors[:, folds != fold]))
        is_held = folds[described.owners] == fold
        held, rest = crops_where(reduced, is_held), crops_where(reduced, ~is_held)
        descriptors = whitening.apply(whitening.fit(rest) if whiten else {}, held.descriptors)
        scores = second_level_similarity(descriptors, descriptors)
        same = held.owners[:, None] == held.owners
        good = held.is_good_and_frontal
        yield scores[np.triu(~same)], scores[np.triu(same & good & good[:, None], 1)]


def _fisher(cosines: Floats) -> NDArray[np.float64]:
    """Fisher's z, which spreads out cosines that crowd below 1, as the paper's do."""
    z: NDArray[np.float64] = np.arctanh(np.clip(np.asarray(cosines, np.float64), -1 + 1e-7, 1 - 1e-7))
    return z
