"""Figures 4 and 5, and the open set, on CFP: people 1-125 are the reference set, and the others are recognised."""

import numpy as np

from benchmarks import kafai_methods as shared
from benchmarks.faces import CFP_HELD_OUT, CFP_TUNING
from benchmarks.kafai_methods import DIRECT, PLAIN, WHITENED, apart
from streamproc.evaluation import metrics, plots
from streamproc.recognition import rb
from streamproc.recognition.direct import DirectRecogniser
from streamproc.recognition.subsets import crops_where

SIMILARITIES = "pca-cosine", "chi-square", "pose-chi-square"
RANKS, DRAWS = 50, 10


def run(seed: int) -> None:
    rng = np.random.default_rng(seed)
    _figures_4_and_5(rng)
    _open_set(rng)


def _figures_4_and_5(rng: np.random.Generator) -> None:
    """Each person's first photo is the gallery. Two more frontal ones and two profiles are probes."""
    photos, is_profile = shared.cfp("lbp", CFP_HELD_OUT), shared.is_cfp_profile(CFP_HELD_OUT)
    people = np.split(np.arange(len(is_profile)), photos.group_starts[1:])
    rows = np.concatenate(
        [rng.permutation(own[1:][is_profile[own[1:]] == side])[:2] for own in people for side in (False, True)]
    )
    probes, gallery = apart(photos, rows), crops_where(photos, photos.group_starts)
    scores = {DIRECT: shared.direct_scores("lbp", probes, gallery)}
    for similarity in SIMILARITIES:
        for method, table in shared.rb_scores(shared.trained("lbp", CFP_TUNING, similarity), probes, gallery).items():
            scores[f"{method}, {similarity}"] = table
    shared.heading("Figures 4 and 5 on LBP, 125 people: % at rank 1 and 10, of all probes, frontal ones, and profiles")
    truth, curves = np.searchsorted(gallery.owners, photos.owners[rows]), {}
    for title, table in scores.items():
        ranks = metrics.ranks(table, truth)
        groups = ranks, ranks[~is_profile[rows]], ranks[is_profile[rows]]
        shared.percentages(title, [np.mean(group <= rank) for group in groups for rank in (1, 10)])
        curves[title] = np.arange(1, RANKS + 1), metrics.cmc(ranks, RANKS)
    for number, titles in (
        (4, [DIRECT, f"{PLAIN}, pca-cosine", f"{WHITENED}, pca-cosine"]),
        (5, [f"{PLAIN}, {similarity}" for similarity in SIMILARITIES]),
    ):
        lines = {title: curves[title] for title in titles}
        png = plots.curves(lines, title=f"Figure {number} on CFP, with LBP", x_label="Rank", y_label="Identified")
        shared.save_plot(f"figure-{number}", png)


def _open_set(rng: np.random.Generator) -> None:
    shared.heading(f"Open set on CFP, one frontal photo each: {shared.OPEN_SET_COLUMNS}")
    plain = rb.train(shared.cfp("sface", CFP_TUNING), "sface", "pca-cosine", whiten=False)
    contenders = {
        (DIRECT, "sface"): DirectRecogniser,
        (PLAIN, "sface"): lambda samples: rb.RBRecogniser(plain, samples),
        (WHITENED, "sface"): lambda samples: rb.RBRecogniser(shared.trained("sface", CFP_TUNING), samples),
        (WHITENED, "lbp"): lambda samples: rb.RBRecogniser(shared.trained("lbp", CFP_TUNING, "pca-cosine"), samples),
    }
    for count in (9, 62):
        draws = [np.sort(rng.choice(len(CFP_HELD_OUT), count, replace=False)) for _ in range(DRAWS)]
        for (method, features), make in contenders.items():
            photos = shared.cfp(features, CFP_HELD_OUT)
            galleries = [crops_where(photos, photos.group_starts[chosen]) for chosen in draws]
            probes = crops_where(photos, np.delete(np.arange(len(photos.owners)), photos.group_starts))
            recognisers = {tuple(gallery.owners): make(gallery) for gallery in galleries}
            shared.open_set(f"{count} enrolled, {method} on {features}", recognisers, probes)
