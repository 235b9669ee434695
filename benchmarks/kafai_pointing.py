"""Tables III and IV on Pointing'04 at tilt 0, with all of CFP as the reference set."""

from functools import cache

import numpy as np

from benchmarks import datasets
from benchmarks import kafai_methods as shared
from benchmarks.harness import report
from benchmarks.kafai_methods import CFP_PEOPLE, DIRECT, PLAIN, WHITENED, apart
from streamproc.choice import Features
from streamproc.evaluation import metrics, plots
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.rb import RBRecogniser
from streamproc.recognition.subsets import crops_where

BANDS = (-90, -46), (-45, -31), (-30, -16), (-15, -1), (1, 15), (16, 30), (31, 45), (46, 90)
PAPERS_TABLE_IV = {
    "lgbp": (0.706, 0.789, 0.847, 0.901, 0.899, 0.872, 0.813, 0.732),
    "lgtf": (0.751, 0.836, 0.886, 0.944, 0.942, 0.910, 0.858, 0.776),
}
PAPERS_TABLE_III = {
    # The ranges of the two faces' absolute yaws, and the accuracy.
    "within 30, within 30": ((0, 30), (0, 30), "80.3±0.9"),
    "within 90, within 90": ((0, 90), (0, 90), "75.2±0.8"),
    "within 10, over 70": ((0, 10), (71, 90), "74.4±0.8"),
}
DRAWS = 10


def run(seed: int) -> None:
    rng = np.random.default_rng(seed)
    _table_iv()
    _table_iii(rng)
    _open_set(rng)


@cache
def heads() -> list[datasets.Head]:
    level = [head for head in datasets.pointing() if head.tilt == 0]
    assert all(head.crop for head in level), "a face was not found, and must count as a miss"
    return sorted(level, key=lambda head: head[:4])


def labels() -> np.ndarray:
    """The people (from 0), series and true yaws of the photos."""
    return np.array([(head.person - 1, head.series, head.yaw) for head in heads()]).T


@cache
def photos_as(features: Features) -> Evidence:
    return shared.described(features, (head.crop for head in heads()))


def _table_iv() -> None:
    people, series, yaws = labels()
    shared.heading("Table IV: % at rank 1 of 15 people, one frontal photo each, from each series in turn")
    print(f"{'yaw':<38}{''.join(f'{low}..{high}'.rjust(8) for low, high in BANDS)}")
    rates = {}
    for features in ("lbp", "lgbp", "lgtf", "sface"):
        photos = photos_as(features)
        scores = shared.all_scores(features, shared.trained(features, CFP_PEOPLE), photos, apart(photos, yaws == 0))
        for setting, galleries in (("within", series), ("across", 3 - series)):
            for method, table in scores.items():
                own_gallery = table[series[yaws == 0] == galleries[:, None]].reshape(len(people), -1)
                right = metrics.ranks(own_gallery, people) == 1
                rates[features, setting, method] = [right[(low <= yaws) & (yaws <= high)].mean() for low, high in BANDS]
                shared.percentages(f"{features}, {setting} series, {method}", rates[features, setting, method])
        if features in PAPERS_TABLE_IV:
            shared.percentages(f"{features}, the paper's RB", PAPERS_TABLE_IV[features])
    for features in ("lbp", "lgbp", "lgtf"):
        within = rates[features, "within", PLAIN]
        report(f"Table IV: RB on {features}, within a series, 46-90 degrees", 50 * (within[0] + within[-1]), least=75)
    for method in (PLAIN, WHITENED):
        worst = 100 * min(rates["sface", "across", method])
        report(f"Table IV: {method} on sface, across series, worst band", worst, least=95)
    _plot_table_iv(rates)


def _plot_table_iv(rates: dict) -> None:
    lines = {
        "The paper's RB, LGTF (FacePix)": PAPERS_TABLE_IV["lgtf"],
        **{f"{method}, LGTF, within a series": rates["lgtf", "within", method] for method in (DIRECT, PLAIN, WHITENED)},
        "RB, SFace, across series": rates["sface", "across", PLAIN],
    }
    curves = {name: (np.mean(BANDS, axis=1), values) for name, values in lines.items()}
    png = plots.curves(curves, title="Table IV on Pointing'04", x_label="Middle of the yaw band", y_label="Rank 1")
    shared.save_plot("table-iv", png)


def _table_iii(rng: np.random.Generator) -> None:
    people, series, yaws = labels()
    shared.heading(f"Table III: % of pairs of one series verified on FPLBP, {DRAWS} sets of 500 + 500")
    photos = photos_as("fplbp")
    scores = shared.all_scores("fplbp", shared.trained("fplbp", CFP_PEOPLE), photos, photos)
    same = people[:, None] == people
    comparable = (series[:, None] == series) & ~np.eye(len(people), dtype=bool)
    sets = np.arange(DRAWS * 1000) % DRAWS
    for title, (*ranges, papers) in PAPERS_TABLE_III.items():
        first, second = ((low <= abs(yaws)) & (abs(yaws) <= high) for low, high in ranges)
        allowed = comparable & first[:, None] & second
        pairs = tuple(np.vstack([rng.choice(np.argwhere(allowed & kind), DRAWS * 500) for kind in (same, ~same)]).T)
        for method, table in scores.items():
            correct = metrics.verify(table[pairs], same[pairs], sets).correct
            accuracies = [correct[sets == number].mean() for number in range(DRAWS)]
            shared.mean_and_spread(f"Table III: {title}, {method}", accuracies, papers if method == PLAIN else "")


def _open_set(rng: np.random.Generator) -> None:
    people, series, yaws = labels()
    shared.heading(f"Open set under one camera, 9 of 15 enrolled, across series: {shared.OPEN_SET_COLUMNS}")
    galleries = [(series == 1) & (yaws == 0) & np.isin(people, rng.choice(15, 9, replace=False)) for _ in range(DRAWS)]
    for features in ("sface", "lbp", "lgtf"):
        model, photos = shared.trained(features, CFP_PEOPLE), photos_as(features)._replace(owners=people)
        recognisers = {tuple(people[rows]): RBRecogniser(model, crops_where(photos, rows)) for rows in galleries}
        shared.open_set(f"{WHITENED} on {features}", recognisers, crops_where(photos, series == 2))
