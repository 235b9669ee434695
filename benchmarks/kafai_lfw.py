"""Figure 7: verification on the first two folds of LFW, with those people of CFP who are not in them as reference."""

from functools import cache

import numpy as np

from benchmarks import datasets
from benchmarks import kafai_methods as shared
from benchmarks.harness import DATA, report
from benchmarks.kafai_methods import CFP_PEOPLE, apart
from streamproc.choice import Features
from streamproc.evaluation import metrics, plots
from streamproc.recognition.evidence import unit

POSSIBLY_THE_SAME = 0.45
"""CFP gives no names, so someone whose pooled SFace descriptor is this near a photo of LFW is left out."""
PAIRS_AT_A_TIME = 30


def run(_seed: int) -> None:
    shared.heading("Figure 7 on LFW: % verified, each fold at the other's threshold; % area under the ROC curve")
    _, same, folds = pairs()
    curves = {}
    for features in ("lbp", "sface"):
        for method, scores in pair_scores(features).items():
            roc = metrics.roc(scores, same)
            shared.percentages(f"{features}, {method}", (metrics.verify(scores, same, folds).accuracy, roc.auc))
            curves[f"{method}, {features}"] = roc.false_accepts, roc.true_accepts
    report("Figure 7: people of CFP left out, as possibly in LFW", len(CFP_PEOPLE) - len(_reference_people()))
    png = plots.curves(curves, title="Figure 7 on two folds of LFW", x_label="False accepts", y_label="True accepts")
    shared.save_plot("figure-7", png)


@cache
def pairs() -> tuple[list[tuple], np.ndarray, np.ndarray]:
    """Each pair's crops, whether they show one person, and its fold."""
    crops = {path.stem: crop for path, crop in datasets.crops("lfw").items()}
    (folds, _), *lines = map(str.split, (DATA / "lfw" / "pairs.txt").read_text().splitlines())
    named = [((line[0], line[1]), (line[0] if len(line) == 3 else line[2], line[-1])) for line in lines]
    found = [tuple(crops[f"{name}_{int(number):04}"] for name, number in pair) for pair in named]
    return found, np.array([len(line) == 3 for line in lines]), np.arange(len(lines)) * int(folds) // len(lines)


@cache
def pair_scores(features: Features) -> dict[str, np.ndarray]:
    """By method. A pair with a face that was not found scores lowest."""
    crops = pairs()[0]
    usable = np.flatnonzero([all(pair) for pair in crops])
    first, second = (shared.described(features, (crops[pair][side] for pair in usable)) for side in (0, 1))
    model, scores = shared.trained(features, _reference_people()), {}
    for rows in np.array_split(np.arange(len(usable)), len(usable) // PAIRS_AT_A_TIME):
        for method, table in shared.all_scores(features, model, apart(first, rows), apart(second, rows)).items():
            scores.setdefault(method, np.full(len(crops), -np.inf))[usable[rows]] = table.diagonal()
    return scores


@cache
def _reference_people() -> tuple[int, ...]:
    people = shared.cfp("sface", CFP_PEOPLE).pooled()
    photos = unit(np.array([crop.descriptor for crop in datasets.crops("lfw").values() if crop]))
    return tuple(people.owners[(people.descriptors @ photos.T).max(1) < POSSIBLY_THE_SAME].tolist())
