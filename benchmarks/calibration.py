"""What the fitted numbers of `settings.py` give on the people that they were set on."""

from collections import defaultdict
from dataclasses import replace

import cv2
import numpy as np

from benchmarks.faces import CFP_TUNING, POINTING_TUNING, pointing_yaws
from benchmarks.harness import DATA, report
from sample.model_copies import model_copies
from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.media.jpeg import from_jpeg, to_jpeg
from streamproc.pipeline.jobs import networks
from streamproc.pipeline.tools import Tools
from streamproc.recognition.direct import DirectRecogniser
from streamproc.recognition.evidence import Evidence
from streamproc.vision import pose
from streamproc.vision.crop import Crop
from streamproc.vision.still import crops_in


def run(seed: int) -> None:
    _fit_yaw()
    rng = np.random.default_rng(seed)
    people = {"clean": defaultdict(list), "degraded": defaultdict(list)}
    for number in CFP_TUNING:
        for path in sorted((DATA / "cfp" / f"{number:03}").glob("*/*.jpg")):
            image = cv2.imread(str(path))
            if clean := _subject(image):
                people["clean"][number].append(clean)
                if degraded := _subject(_degraded(image, clean, rng)):
                    people["degraded"][number].append(degraded)
    for condition, crops in people.items():
        for enrolled in (3, 9, 62):
            _report_rates(f"{condition}, {enrolled} enrolled", crops, enrolled, rng)


def _fit_yaw() -> None:
    found = ((_subject(cv2.imread(str(photo))), yaw) for photo, yaw in pointing_yaws(POINTING_TUNING).items())
    rows = np.array([(pose.eye_yaw(crop.face), pose.nose_yaw(crop.face), yaw) for crop, yaw in found if crop])
    eye, nose = np.linalg.lstsq(rows[:, :2], rows[:, 2])[0]
    report(f"EYE_YAW_WEIGHT, fitted (now {settings.EYE_YAW_WEIGHT})", eye)
    report(f"NOSE_YAW_WEIGHT, fitted (now {settings.NOSE_YAW_WEIGHT})", nose)
    report(
        "mean yaw error with these, degrees", np.abs(np.clip(rows[:, :2] @ (eye, nose), -90, 90) - rows[:, 2]).mean()
    )


def _report_rates(title: str, crops: dict[int, list[Crop]], enrolled: int, rng: np.random.Generator) -> None:
    probes = [(person, crop) for person, theirs in crops.items() for crop in theirs[1:]]
    truth, evidence = np.array([person for person, _ in probes]), _evidence(list(enumerate(c for _, c in probes)))
    rates = []
    for _ in range(30):
        chosen = sorted(rng.choice(list(crops), enrolled, replace=False))
        decisions = DirectRecogniser(_evidence([(person, crops[person][0]) for person in chosen])).decide(evidence)
        names = np.array([decision.person if decision.status == "named" else 0 for decision in decisions.values()])
        known = np.isin(truth, chosen)
        rates.append([np.mean(names[~known] > 0), np.mean(names[known] == truth[known])])
    strangers, right = 100 * np.mean(rates, axis=0)
    report(f"CFP {title}: % of strangers' photos named", strangers, most=1)
    report(f"CFP {title}: % named rightly", right)


def _evidence(crops: list[tuple[int, Crop]]) -> Evidence:
    return Evidence(*map(np.array, zip(*((owner, c.descriptor, c.yaw, c.quality) for owner, c in crops), strict=True)))


def _subject(image: np.ndarray) -> Crop | None:
    search, sface = networks(Tools(model_copies()))
    crop = max(crops_in(Frame.of(image), search), key=lambda crop: crop.face.box.area, default=None)
    return crop and replace(crop, descriptor=sface(crop, thorough=True))


def _degraded(image: np.ndarray, crop: Crop, rng: np.random.Generator) -> np.ndarray:
    """A face 20 to 70 pixels wide, smeared, and half the time dark or grey."""
    width = np.exp(rng.uniform(np.log(20), np.log(70)))
    scale = min(1.0, width / crop.face.box.width)
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    image = cv2.convertScaleAbs(cv2.blur(image, (1 + int(width / 10 * rng.random()), 1)), alpha=rng.choice([1, 0.55]))
    return from_jpeg(to_jpeg(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) if rng.random() < 0.5 else image, 80))
