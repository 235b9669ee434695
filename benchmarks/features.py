"""The handmade features: their speed, and the thresholds of direct matching on them."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from skimage.feature import local_binary_pattern

from benchmarks import datasets
from benchmarks.faces import CFP_HELD_OUT, CFP_TUNING, POINTING_HELD_OUT, POINTING_TUNING
from benchmarks.harness import report, row
from sample.model_copies import model_copies
from sample.portraits import grace
from streamproc.media.frame import Frame
from streamproc.media.jpeg import from_jpeg, to_jpeg
from streamproc.pipeline.jobs import networks
from streamproc.pipeline.tools import Tools
from streamproc.recognition.direct_handmade import HandmadeRecogniser
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.features import describe, evidence, lbp
from streamproc.recognition.features.templates import normalised_face
from streamproc.settings import features as settings
from streamproc.vision.crop import Crop
from streamproc.vision.still import crops_in

DRAWS = 20
FITTED_SHARE = 0.005
"""Of strangers' photos, over the threshold. Half the target, since other people will differ from these."""
DEGRADED = {"small faces": (64, 1.0), "dark faces": (224, 0.25)}
"""Copies of Pointing'04: the side of a crop, which is two faces wide, and its brightness."""


def run(seed: int) -> None:
    cv2.setNumThreads(1)
    (crop,) = crops_in(Frame.of(grace().photo), networks(Tools(model_copies()))[0])
    face = normalised_face(crop)
    # scikit-image asks for integers.
    levels = cv2.normalize(face, None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
    ours, theirs = _milliseconds(lbp.histograms, face, settings.LBP_GRID), _milliseconds(_scikit_histograms, levels)
    report("LBP histograms of a 200x200 face, ms (beside scikit-image)", ours, theirs)
    report("LBP histograms, times as fast as scikit-image and NumPy", theirs / ours, least=3)
    for features in settings.THRESHOLDS:
        report(f"{features}, from a stored crop, ms", _milliseconds(describe, features, crop))


def _scikit_histograms(face: np.ndarray) -> np.ndarray:
    codes = local_binary_pattern(face, 8, 1, "nri_uniform").astype(np.intp)
    regions = codes.reshape(10, 20, 10, 20).swapaxes(1, 2).reshape(100, 400)
    return np.bincount((regions + 59 * np.arange(100)[:, None]).ravel(), minlength=5900) / 400


def _milliseconds(function: Callable, *arguments: object) -> float:
    """Of CPU time: the median of seven rounds."""
    rounds = []
    for _ in range(7):
        started = time.process_time()
        for _ in range(20):
            function(*arguments)
        rounds.append((time.process_time() - started) / 20)
    return 1000 * float(np.median(rounds))


class Trial(NamedTuple):
    samples: Evidence
    probes: Evidence
    """Each photo is a track of its own."""
    truth: np.ndarray

    @property
    def known(self) -> np.ndarray:
        return np.isin(self.truth, self.samples.owners)


def calibrate(seed: int) -> None:
    """Fit the thresholds on the tuning people, and show what those of the settings give on the others."""
    rng = np.random.default_rng(seed)
    for features in settings.THRESHOLDS:
        _fit(features, _described(features, CFP_TUNING, POINTING_TUNING), rng)
        for name, photos in _described(features, CFP_HELD_OUT, POINTING_HELD_OUT).items():
            _report_rates(features, name, photos, rng)


def _fit(features: str, sets: dict[str, Evidence], rng: np.random.Generator) -> None:
    """The lowest line, against the log of the gallery's samples, that lies above strangers' scores in every set."""
    lines, gaps = [], []
    for photos in sets.values():
        points = []
        for people, each in _galleries(photos):
            trials = _trials(photos, people, each, rng)
            scores = np.vstack([HandmadeRecogniser(features, t.samples).scores(t.probes)[~t.known] for t in trials])
            points.append((np.log(people * each), np.quantile(scores.max(1), 1 - FITTED_SHARE)))
            if people == 3:
                gaps.append(np.median(np.diff(np.sort(scores)[:, -2:])))
        lines.append(np.array(points))
    rise = np.polyfit(*max(lines, key=lambda line: line[:, 1].mean()).T, 1)[0]
    logs, highs = np.vstack(lines).T
    fitted = (highs - rise * logs).max(), rise, np.mean(gaps)
    for name, value, now in zip(("threshold", "rise", "margin"), fitted, settings.THRESHOLDS[features], strict=True):
        row(f"{features}: {name}, fitted (beside the setting)", f"{value:.4f}", f"{now:.4f}", "")


def _report_rates(features: str, name: str, photos: Evidence, rng: np.random.Generator) -> None:
    rates = {}
    for gallery in _galleries(photos):
        draws = []
        for trial in _trials(photos, *gallery, rng):
            decisions = HandmadeRecogniser(features, trial.samples).decide(trial.probes).values()
            named, nearest = np.array([(d.status == "named", d.person) for d in decisions]).T
            right, known = nearest == trial.truth, trial.known
            draws.append([named[~known].mean(), *(x[known].mean() for x in (named * ~right, named * right, right))])
        rates[gallery] = 100 * np.mean(draws, axis=0)
    strangers, wrongly, _, _ = np.max(list(rates.values()), axis=0)
    report(f"{features}, {name}: % of strangers named, at worst", strangers, most=1)
    report(f"{features}, {name}: % named wrongly, at worst", wrongly)
    for each in (1, 10):
        report(f"{features}, {name}, 3 x {each}: % named rightly (rank-1)", *rates[3, each][2:])


def _galleries(photos: Evidence) -> list[tuple[int, int]]:
    """(people, samples of each)"""
    return [(people, each) for people in (1, 3, 9, 60) for each in (1, 10) if people < len(photos.group_starts)]


def _trials(photos: Evidence, people: int, each: int, rng: np.random.Generator) -> Iterator[Trial]:
    """A single sample is a frontal one, as a user would choose; more are of any pose."""
    for _ in range(DRAWS):
        rows = []
        for person in np.sort(rng.choice(np.unique(photos.owners), people, replace=False)):
            theirs = rng.permutation(np.flatnonzero(photos.owners == person))
            rows += sorted(theirs, key=lambda row: each == 1 and abs(photos.yaws[row]) > 15)[:each]
        rest = Evidence(*(np.delete(column, rows, axis=0) for column in photos))
        probes = rest._replace(owners=np.arange(len(rest.owners)))
        yield Trial(Evidence(*(column[rows] for column in photos)), probes, rest.owners)


def _described(features: str, cfp: range, pointing: range) -> dict[str, Evidence]:
    heads = [(h.person, h.crop) for h in datasets.pointing() if h.crop and h.person in pointing and abs(h.tilt) <= 15]
    sets = {"CFP": datasets.cfp(cfp), "Pointing'04": heads}
    for name, (side, gain) in DEGRADED.items():
        sets[name] = [(person, _degraded(crop, side, gain)) for person, crop in heads]
    return {name: _compact(evidence(features, owned)) for name, owned in sets.items()}


def _degraded(crop: Crop, side: int, gain: float) -> Crop:
    small = cv2.resize(from_jpeg(crop.jpeg), (side, side), interpolation=cv2.INTER_AREA)
    return replace(crop, jpeg=to_jpeg(cv2.convertScaleAbs(small, alpha=gain), 85))


def _compact(photos: Evidence) -> Evidence:
    """With the same cosines, in as many dimensions as there are photos."""
    descriptors = unit(photos.descriptors)
    values, vectors = np.linalg.eigh((descriptors @ descriptors.T).astype(np.float64))
    return photos._replace(descriptors=(vectors * np.sqrt(values.clip(0))).astype(np.float32))
