"""What the benchmarks of Kafai et al. share: reference sets, and the methods that they compare."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np

from benchmarks import datasets
from benchmarks.harness import row
from sample.model_copies import ROOT
from streamproc.choice import Choice, Features, Similarity
from streamproc.evaluation import metrics
from streamproc.recognition import methods, rb
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.features import evidence
from streamproc.recognition.rb import first_level, whitening
from streamproc.recognition.rb.equations import second_level_similarity
from streamproc.recognition.recogniser import Model, Recogniser
from streamproc.recognition.subsets import crops_where
from streamproc.vision.crop import Crop

CFP_PEOPLE = range(1, 251)
DIRECT, PLAIN, WHITENED = "direct", "RB", "RB whitened"
"""`PLAIN` is the paper's method; whitening is ours."""
OPEN_SET_COLUMNS = "% named rightly, named wrongly, missed; % of strangers named"


def cfp(features: Features, people: Iterable[int]) -> Evidence:
    """The photos of these people of CFP, owned by them. LGBP and LGTF are too large to keep, and are used once."""
    everyone = (_all_of_cfp.__wrapped__ if features in ("lgbp", "lgtf") else _all_of_cfp)(features)
    chosen = np.isin(everyone.owners, list(people))
    return everyone if chosen.all() else crops_where(everyone, chosen)


@cache
def _all_of_cfp(features: Features) -> Evidence:
    return evidence(features, datasets.cfp(CFP_PEOPLE))


def is_cfp_profile(people: range) -> np.ndarray:
    """For each row of `cfp`, by the data set's own label."""
    profiles = {crop for path, crop in datasets.crops("cfp").items() if path.parent.name == "profile"}
    return np.array([crop in profiles for _, crop in sorted(datasets.cfp(people), key=lambda pair: pair[0])])


@cache
def trained(features: Features, people: Sequence[int], similarity: Similarity = "pca-cosine") -> Model:
    return rb.train(cfp(features, people), features, similarity)


def described(features: Features, crops: Iterable[Crop]) -> Evidence:
    return evidence(features, enumerate(crops))


def apart(photos: Evidence, rows: np.ndarray | slice) -> Evidence:
    """These rows, each its own owner, so that none is pooled."""
    chosen = crops_where(photos, rows)
    return chosen._replace(owners=np.arange(len(chosen.owners)))


def direct_scores(features: Features, probes: Evidence, gallery: Evidence) -> np.ndarray:
    return methods.recogniser(Choice("direct", features), {}, gallery).scores(probes)


def rb_scores(model: Model, probes: Evidence, gallery: Evidence) -> dict[str, np.ndarray]:
    """(probes, gallery), without and with whitening, from one pass over the reference set."""
    plain = [first_level.describe(model, photos) for photos in (probes, gallery)]
    whitened = [whitening.apply(model, descriptors) for descriptors in plain]
    return {PLAIN: second_level_similarity(*plain), WHITENED: second_level_similarity(*whitened)}


def all_scores(features: Features, model: Model, probes: Evidence, gallery: Evidence) -> dict[str, np.ndarray]:
    return {DIRECT: direct_scores(features, probes, gallery), **rb_scores(model, probes, gallery)}


def open_set(title: str, recognisers: Mapping[tuple[int, ...], Recogniser], probes: Evidence) -> None:
    """Print the mean `OPEN_SET_COLUMNS`. Each recogniser is under the people enrolled in it."""
    rates = []
    for enrolled, recogniser in recognisers.items():
        decisions = recogniser.decide(apart(probes, slice(None))).values()
        named, nearest = np.array([(decision.status == "named", decision.person) for decision in decisions]).T
        rates.append(metrics.open_set(named, nearest == probes.owners, np.isin(probes.owners, enrolled)))
    percentages(title, np.mean(rates, axis=0))


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def percentages(title: str, values: Iterable[float]) -> None:
    print(f"{title:<38}{''.join(f'{100 * value:>8.1f}' for value in values)}", flush=True)


def mean_and_spread(title: str, shares: Sequence[float], papers: str = "") -> None:
    row(title, f"{100 * np.mean(shares):.1f}±{100 * np.std(shares):.1f}", papers, "")


def save_plot(name: str, png: bytes) -> None:
    folder = ROOT / "docs" / "plots"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"kafai-{name}.png").write_bytes(png)
