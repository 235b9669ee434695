"""Whether our alignment, or our reference set, is why the handmade features miss Table IV. All within a series."""

from unittest.mock import patch

import numpy as np

from benchmarks import datasets
from benchmarks import kafai_methods as shared
from benchmarks.kafai_methods import CFP_PEOPLE
from benchmarks.kafai_pointing import heads, labels, photos_as
from streamproc.recognition.features import evidence
from streamproc.recognition.rb import first_level
from streamproc.recognition.rb.equations import second_level_similarity
from streamproc.recognition.subsets import crops_where
from streamproc.settings import features as feature_settings

TURNS = 15, 30, 45, 60
WINDOWS = {
    # The left edge and the right edge at 0, 45 and 90 degrees, the top and the bottom.
    "one window for all poses": ((-1, -1, -1), (1, 1, 1), -1.15, 1.75),
    "a window on the whole head": ((-1.6, -2.2, -2.8), (1.6, 1, 0.7), -1.9, 1.9),
}
DRAWS = 10


def run(seed: int) -> None:
    _alignment()
    _same_studio(np.random.default_rng(seed))


def _alignment() -> None:
    shared.heading("Controls on LBP: % at rank 1 of 15 people, at 15, 30, 45 and 60-90 degrees")
    everyone, yaws = np.ones(len(heads()), bool), labels()[2]
    descriptors = first_level.describe(shared.trained("lbp", CFP_PEOPLE), photos_as("lbp"))
    shared.percentages("RB, as in Table IV", _rank_1(descriptors, everyone))
    # No recogniser could do this: it uses the true yaw, and the probes themselves.
    centred = descriptors - np.array([descriptors[yaws == yaw].mean(0) for yaw in yaws])
    shared.percentages("RB, less the mean of each true yaw", _rank_1(centred, everyone))
    for title, (left, right, top, bottom) in WINDOWS.items():
        edges = {"WINDOW_LEFT_BY_YAW": ((0, 45, 90), left), "WINDOW_RIGHT_BY_YAW": ((0, 45, 90), right)}
        with patch.multiple(feature_settings, WINDOW_TOP=top, WINDOW_BOTTOM=bottom, **edges):
            model = first_level.fit(evidence("lbp", datasets.cfp(CFP_PEOPLE)), "pca-cosine")
            photos = shared.described("lbp", (head.crop for head in heads()))
        shared.percentages(f"RB, {title}", _rank_1(first_level.describe(model, photos), everyone))
        shared.percentages(f"direct, {title}", _rank_1(photos.descriptors, everyone))


def _same_studio(rng: np.random.Generator) -> None:
    """A reference set like the paper's, with every pose of every person from one studio, though a tiny one."""
    shared.heading("Controls on LGTF: % at rank 1 of 5 people, at 15, 30, 45 and 60-90 degrees")
    people, photos, rates = labels()[0], photos_as("lgtf"), {}
    from_cfp = first_level.describe(shared.trained("lgtf", CFP_PEOPLE), photos)
    for _ in range(DRAWS):
        known = np.isin(people, rng.choice(15, 5, replace=False))
        studio = first_level.fit(crops_where(photos._replace(owners=people), ~known), "pca-cosine")
        for title, descriptors in {
            "RB, the other 10 of Pointing'04": first_level.describe(studio, photos),
            "RB, 10 people of CFP": from_cfp[:, rng.choice(len(CFP_PEOPLE), 10, replace=False)],
            "RB, 250 people of CFP": from_cfp,
            "direct": photos.descriptors,
        }.items():
            rates.setdefault(title, []).append(_rank_1(descriptors, known))
    for title, values in rates.items():
        shared.percentages(title, np.mean(values, axis=0))


def _rank_1(descriptors: np.ndarray, chosen: np.ndarray) -> list[float]:
    """For each of `TURNS`, among the chosen photos."""
    people, series, yaws = labels()[:, chosen]
    scores = second_level_similarity(descriptors[chosen], descriptors[chosen])
    nearest = np.where((series[:, None] == series) & (yaws == 0), scores, -np.inf).argmax(1)
    return [np.mean((people[nearest] == people)[np.minimum(abs(yaws), TURNS[-1]) == turn]) for turn in TURNS]
