"""Footage that defeats a detector or a tracker, one difficulty to a video. All 15 people appear once in each."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from benchmarks.harness import baseline, index_and_find, report, scratch
from benchmarks.scene_truth import composer
from benchmarks.scenes import scored
from sample.clips import Visit, encode
from sample.model_copies import ROOT

SIZE, RATE, SLOT_S, VISIT_S = (960, 540), 25, 4, 3


class Stage:
    """Person n is on from n * SLOT_S, turning from one three-quarter view to the other."""

    def __init__(self, seed: int) -> None:
        tool, self.rng = composer(), np.random.default_rng(seed)
        self.cast = list(self.rng.permutation(tool.pointing04_cast(0)))
        self.places = [cv2.resize(tool.backdrop(name), SIZE) for name in ("landscape.jpg", "portrait.jpg")]
        self.heights = self.rng.uniform(0.25, 0.5, len(self.cast))

    def draw(self, frame, number: int, time: float, first=0.45, last=0.55, alter=lambda head: head, seconds=VISIT_S):
        """`time` counts from the start of the visit."""
        if 0 <= time < seconds:
            head = alter(self.cast[number].heads[3 + int(7 * time / seconds)])
            Visit(head, 0, seconds, (first, 0.5), (last, 0.5), self.heights[number]).draw(frame, time)
        return frame


def noise(stage: Stage, number: int, time: float) -> np.ndarray:
    frame = stage.draw(stage.places[0].copy(), number, time)
    return (0.5 * frame + 14 * stage.rng.standard_normal(frame.shape, np.float32)).clip(0, 255).astype(np.uint8)


def backlight(stage: Stage, number: int, time: float) -> np.ndarray:
    window = cv2.convertScaleAbs(stage.places[0], alpha=0.5, beta=170)
    return stage.draw(window, number, time, alter=lambda head: cv2.convertScaleAbs(head, alpha=0.16, beta=14))


def tilt(stage: Stage, number: int, time: float) -> np.ndarray:
    def tilted(head: np.ndarray) -> np.ndarray:
        turn = cv2.getRotationMatrix2D((len(head) / 2, len(head) / 2), 45 if number % 2 else -45, 1)
        return cv2.warpAffine(head, turn, head.shape[:2], borderMode=cv2.BORDER_REPLICATE)

    return stage.draw(stage.places[0].copy(), number, time, alter=tilted)


def crossing(stage: Stage, number: int, time: float) -> np.ndarray:
    """The person before passes behind."""
    stage.heights[:] = 0.35
    frame = stage.draw(stage.places[0].copy(), number - 1, time, 0.8, 0.2)
    return stage.draw(frame, number, time, 0.2, 0.8)


def hand(stage: Stage, number: int, time: float) -> np.ndarray:
    """It rises over the mouth, hides the whole face for a moment, and sinks."""

    def covered(head: np.ndarray) -> np.ndarray:
        side, head = len(head), head.copy()
        skin = np.median(head[side // 2, side // 3 : -side // 3], 0).tolist()
        top = 0.95 - 0.7 * np.sin(np.pi * time / VISIT_S)

        def limb(x: float, start: float, end: float, width: float) -> None:
            ends = [(round(x * side), round((top + y) * side)) for y in (start, end)]
            for shade, share in ((0.7, 1), (1.05, 0.8)):
                cv2.line(head, *ends, [shade * level for level in skin], round(share * width * side), cv2.LINE_AA)

        limb(0.5, 0.42, 1, 0.38)
        for x, start in ((0.36, 0.08), (0.45, 0), (0.55, 0.02), (0.64, 0.1)):
            limb(x, start, 0.32, 0.1)
        return head

    return stage.draw(stage.places[0].copy(), number, time, alter=covered)


def fade(stage: Stage, number: int, time: float) -> np.ndarray:
    """In its last second, each shot dissolves into the next, whose face is in the same place."""
    stage.heights[:] = 0.4

    def shot(number: int, time: float) -> np.ndarray:
        return stage.draw(stage.places[number % 2].copy(), number, time + 1, 0.5, 0.5, seconds=SLOT_S + 1)

    if time < VISIT_S or number + 1 == len(stage.cast):
        return shot(number, time)
    return cv2.addWeighted(shot(number, time), SLOT_S - time, shot(number + 1, time - SLOT_S), time - VISIT_S, 0)


def sideways(stage: Stage, number: int, time: float) -> np.ndarray:
    return np.rot90(stage.draw(stage.places[0].copy(), number, time))


CASES = noise, backlight, tilt, crossing, hand, fade, sideways


def run(seed: int) -> None:
    for case in CASES:
        folder = composed(seed, case)
        with scratch() as work:
            theirs = scored(folder, baseline(folder / "people", folder / "video.mp4"))
            ours = scored(folder, index_and_find(work, folder / "video.mp4", "--people", folder / "people"))
        report(f"{case.__name__}: found", ours["found"], theirs["found"])
        report(f"{case.__name__}: wrong", ours["wrong"], theirs["wrong"], most=0)


def composed(seed: int, case: Callable[[Stage, int, float], np.ndarray]) -> Path:
    folder = ROOT / ".cache" / "cases" / f"{seed}-{case.__name__}"
    if (folder / "truth.json").exists():
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    stage = Stage(seed)
    enrolled = {actor.name for actor in stage.rng.permutation(stage.cast)[:9]}
    truth = []
    for number, actor in enumerate(stage.cast):
        if actor.name in enrolled:
            (folder / "people" / actor.name).mkdir(parents=True)
            cv2.imwrite(str(folder / "people" / actor.name / "1.jpg"), actor.portrait)
        start, end = (-0.5, SLOT_S - 0.5) if case is fade else (0, VISIT_S)
        for name in [actor.name, stage.cast[number - 1].name][: 2 if case is crossing else 1]:
            span = {"start": max(0, number * SLOT_S + start), "end": number * SLOT_S + end}
            truth.append({"source": "video.mp4", "person": name if name in enrolled else None, "kind": "any", **span})
    slots = ((number, tick / RATE) for number in range(len(stage.cast)) for tick in range(SLOT_S * RATE))
    encode(folder / "video.mp4", (case(stage, *slot) for slot in slots), RATE)
    (folder / "truth.json").write_text(json.dumps(truth))
    return folder
