"""Huang et al.'s Tables 1 and 2 on Pointing'04, and the ensemble on SFace from profile to profile."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.datasets import pointing
from benchmarks.harness import report, row
from sample.model_copies import ROOT
from streamproc.evaluation import plots
from streamproc.recognition.ensemble import EnsembleRecogniser
from streamproc.recognition.ensemble.training import train_views
from streamproc.recognition.ensemble.views import Bins
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.features import evidence
from streamproc.settings import ensemble as settings

DRAWS, KNOWN, REJECTED = 10, 5, 5
TILTS = -30, -15, 0, 15, 30
FOUR_VIEWS = Bins((0, -15, -30, -45), 15)
"""The paper's four, at the data set's step."""
WIDE_VIEWS = Bins(*settings.VIEWS["wide"])
PAPER_TABLE_1 = (98, 81, 69, 53), (79, 96, 84, 54), (52, 93, 97, 72), (44, 68, 73, 97)
PAPER_TABLE_2 = 98, 98, 100, 99
NO_ANSWER = -1


class Photos(NamedTuple):
    """One row for each photo, whether or not a face was found in it."""

    people: np.ndarray
    series: np.ndarray
    tilts: np.ndarray
    yaws: np.ndarray
    """The true ones."""
    found: np.ndarray
    faces: Evidence
    """Each is its own owner. Where no face was found, the row is a stand-in that is never used."""


class Answers(NamedTuple):
    """One row for each test photo of each draw. Classes 0 to 4 are the known people, and 5 is rejection."""

    draws: np.ndarray
    tilts: np.ndarray
    yaws: np.ndarray
    truth: np.ndarray
    unseen: np.ndarray
    """Whether the person had no part in the training."""
    ensemble: np.ndarray
    networks: np.ndarray
    """(photos, views)"""
    poses: np.ndarray
    nearest: np.ndarray
    """A control: the class of the most similar training photo, with no eigenfaces and no networks."""
    named: np.ndarray
    """The class that the product's decision gives."""

    def percent(self, right: np.ndarray, among: np.ndarray | bool = True) -> float:
        """Of the known and rejected people's photos, all weighing alike."""
        return 100 * right[~self.unseen & among].mean()


def run(seed: int) -> None:
    pixels = photos("pixels", FOUR_VIEWS)
    within = answers(pixels, "pixels", FOUR_VIEWS, seed, across=False)
    across = answers(pixels, "pixels", FOUR_VIEWS, seed, across=True)
    sface = answers(photos("sface", WIDE_VIEWS), "sface", WIDE_VIEWS, seed, across=True)

    _report_tables("pixels, within a series", within, least=98)
    inner = abs(within.tilts) < max(TILTS)
    for place, among in (("between", inner), ("beyond", ~inner)):
        right, control = (within.percent(given == within.truth, among) for given in (within.ensemble, within.nearest))
        report(f"  tilt {place} those trained on: ensemble, % right", right)
        report(f"  tilt {place} those trained on: control, % right", control)
    best_single = _report_tables("pixels, across series", across, least=93)
    report(
        "  points above the best single network", across.percent(across.ensemble == across.truth) - best_single, least=0
    )
    report("SFace, +-90, across series: ensemble, % right", sface.percent(sface.ensemble == sface.truth), 98.75, 98.75)
    _report_rest(sface, WIDE_VIEWS)
    _plot(across)


def photos(features: str, bins: Bins) -> Photos:
    heads = [head for head in pointing() if bins.members(np.array([head.yaw])).any()]
    stand_in = next(head.crop for head in heads if head.crop)
    faces = evidence(features, enumerate(head.crop or stand_in for head in heads))
    return Photos(*np.array([head[:4] for head in heads]).T, np.array([bool(head.crop) for head in heads]), faces)


def answers(data: Photos, features: str, bins: Bins, seed: int, across: bool) -> Answers:
    rng, parts = np.random.default_rng(seed), []
    for draw in range(DRAWS):
        places = rng.permutation(15)[data.people - 1]
        truth, unseen = np.minimum(places, KNOWN), places >= KNOWN + REJECTED
        for training, test in _splits(data, draw, across):
            taught = training & data.found & ~unseen
            samples, reference = (_labelled(data, truth, taught & side) for side in (truth < KNOWN, truth == KNOWN))
            recogniser = EnsembleRecogniser(train_views(samples, reference, features, bins))
            probes = Evidence(*(column[test] for column in data.faces))
            named = [d.person if d.status == "named" else KNOWN for d in recogniser.decide(probes).values()]
            nearest = (probes.descriptors @ unit(data.faces.descriptors[taught]).T).argmax(1)
            found = data.found[test]
            parts.append(
                Answers(
                    np.full(test.sum(), draw),
                    *(column[test] for column in (data.tilts, data.yaws, truth, unseen)),
                    np.where(found, recogniser.outputs(probes).sum(1).argmax(1), NO_ANSWER),
                    np.where(found[:, None], recogniser.view_outputs(probes).argmax(2), NO_ANSWER),
                    np.where(found, recogniser.poses(probes), np.nan),
                    np.where(found, truth[taught][nearest], NO_ANSWER),
                    np.where(found, named, KNOWN),
                )
            )
    return Answers(*map(np.concatenate, zip(*parts, strict=True)))


def _splits(data: Photos, draw: int, across: bool) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Training and test photos: series 1 against 2, or each tilt of one series against its other four."""
    if across:
        yield data.series == 1, data.series == 2
    else:
        series = data.series == 1 + draw % 2
        yield from ((series & (data.tilts != tilt), series & (data.tilts == tilt)) for tilt in TILTS)


def _labelled(data: Photos, classes: np.ndarray, chosen: np.ndarray) -> Evidence:
    """Training photos go to the view of their true yaw."""
    rows = np.flatnonzero(chosen)[np.argsort(classes[chosen], kind="stable")]
    return Evidence(classes[rows], data.faces.descriptors[rows], data.yaws[rows], data.faces.qualities[rows])


def _table_1(given: Answers) -> np.ndarray:
    """(networks, test views)"""
    views = FOUR_VIEWS.centres
    return np.array([[given.percent(net == given.truth, given.yaws == v) for v in views] for net in given.networks.T])


def _table_2(given: Answers) -> np.ndarray:
    return np.array([given.percent(given.ensemble == given.truth, given.yaws == view) for view in FOUR_VIEWS.centres])


def _report_tables(title: str, given: Answers, least: float) -> float:
    """Returns the best single network's accuracy over all views."""
    right, table = given.ensemble == given.truth, _table_1(given)
    report(f"{title}: ensemble, % right", given.percent(right), 98.75, least)
    report("  its deviation between draws", np.std([given.percent(right, given.draws == d) for d in range(DRAWS)]))
    names = [*(f"Table 1, {view} net" for view in FOUR_VIEWS.centres), "Table 2, ensemble"]
    for name, ours, theirs in zip(names, (*table, _table_2(given)), (*PAPER_TABLE_1, PAPER_TABLE_2), strict=True):
        row(f"  {name:<20}{' '.join(f'{value:5.1f}' for value in ours)}", "", " ".join(map(str, theirs)), "")
    report("  best single network, pose unknown", table.mean(1).max(), np.mean(PAPER_TABLE_1, 1).max())
    report("  each view's own network, true pose given", table.diagonal().mean(), np.diagonal(PAPER_TABLE_1).mean())
    _report_rest(given, FOUR_VIEWS)
    return table.mean(1).max()


def _report_rest(given: Answers, bins: Bins) -> None:
    report("  control: nearest training photo, % right", given.percent(given.nearest == given.truth))
    # A true yaw on the edge of two bins belongs to either.
    report("  pose: % in the right view", given.percent(abs(given.poses - given.yaws) <= bins.width / 2))
    report("  pose: mean error, degrees", np.nanmean(abs(given.poses - given.yaws)[~given.unseen]))
    known = given.truth < KNOWN
    for name, classes in (("networks alone", given.ensemble), ("with closeness", given.named)):
        is_name = (classes >= 0) & (classes < KNOWN)
        report(f"  {name}: % of known people's photos named rightly", given.percent(classes == given.truth, known))
        report(f"  {name}: % of never-seen strangers' photos named", 100 * is_name[given.unseen].mean())


def _plot(across: Answers) -> None:
    views = FOUR_VIEWS.centres
    lines = {f"{view}° network": (views, ours / 100) for view, ours in zip(views, _table_1(across), strict=True)}
    png = plots.curves(
        lines | {"ensemble": (views, _table_2(across) / 100)},
        title="Single networks and the ensemble: pixels, Pointing'04, across series",
        x_label="yaw of the test photos, degrees",
        y_label="recognised or rejected rightly",
    )
    folder = ROOT / "docs" / "plots"
    folder.mkdir(exist_ok=True)
    (folder / "huang-views.png").write_bytes(png)
