"""Composed 1080p scenes with exact truth: speed and accuracy."""

import json
import shutil
import sys
from pathlib import Path

from benchmarks.harness import TOOLS, Run, baseline, decode_only, index_and_find, measure, report, report_speed, scratch
from sample.model_copies import ROOT


def composed(seed: int, kind: str = "") -> Path:
    """The folder of `scenes.py`, which takes minutes to make and so is kept."""
    folder = ROOT / ".cache" / "scenes" / f"{seed}{kind}"
    if not (folder / "truth.json").exists():
        shutil.rmtree(folder, ignore_errors=True)
        measure(sys.executable, TOOLS / "scenes.py", folder, "--seed", seed, *([kind] if kind else []))
    return folder


def plain(seed: int) -> None:
    """Of three rounds, that with the middle ratio: a busy neighbour can slow either program by a third."""
    folder = composed(seed)
    rounds = sorted((_compare(folder) for _ in range(3)), key=lambda runs: runs[1].cpu / runs[0].cpu)
    ours, theirs, our_score, their_score = rounds[1]
    for title, (we, they, *_) in (("worst", rounds[0]), ("best", rounds[-1])):
        report(f"scenes: the baseline's cpu time over ours, {title} round", they.cpu / we.cpu)
    report_speed("scenes", ours, theirs, least=5)
    floor = decode_only("NONREF", *sorted((folder / "videos").iterdir()))
    report("scenes: cpu seconds of decoding the reference frames alone", floor.cpu)
    report("scenes: cpu time over that", ours.cpu / floor.cpu, theirs.cpu / floor.cpu)
    _report_accuracy("scenes", our_score, their_score, least_found=1, least_iou=0.97)
    report("scenes: pieces", our_score["pieces"], their_score["pieces"], most=1.1)


def hard(seed: int) -> None:
    """Three draws, since `found` depends much on who is enrolled."""
    for draw in (1, 2, 3):
        _degraded("--hard", seed + 1 + 100 * draw, least_iou=0.8)


def night(seed: int) -> None:
    _degraded("--night", seed + 2, least_iou=None)


def _degraded(kind: str, seed: int, least_iou: float | None) -> None:
    _, _, ours, theirs = _compare(composed(seed, kind))
    _report_accuracy(f"scenes {kind}, seed {seed}", ours, theirs, 0.9, least_iou)


def _report_accuracy(title: str, ours: dict, theirs: dict, least_found: float, least_iou: float | None) -> None:
    report(f"{title}: found", ours["found"], theirs["found"], least=least_found)
    report(f"{title}: wrong", ours["wrong"], theirs["wrong"], most=0)
    report(f"{title}: time_iou", ours["time_iou"], theirs["time_iou"], least=least_iou)


def _compare(folder: Path) -> tuple[Run, Run, dict, dict]:
    with scratch() as work:
        theirs = baseline(folder / "people", *sorted((folder / "videos").iterdir()))
        ours = index_and_find(work / "library", folder / "videos", "--people", folder / "people")
    return ours, theirs, scored(folder, ours), scored(folder, theirs)


def scored(folder: Path, run: Run) -> dict:
    with scratch() as work:
        (work / "found.json").write_text(run.output)
        return json.loads(
            measure(sys.executable, TOOLS / "score.py", folder / "truth.json", work / "found.json").output
        )
