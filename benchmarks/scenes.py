"""Composed 1080p scenes with exact truth: speed and accuracy."""

import json
import shutil
import sys
from pathlib import Path

from benchmarks.harness import TOOLS, Run, baseline, index_and_find, measure, report, scratch
from sample.model_copies import ROOT


def composed(seed: int, kind: str = "") -> Path:
    """The folder of `scenes.py`, which takes minutes to make and so is kept."""
    folder = ROOT / ".cache" / "scenes" / f"{seed}{kind}"
    if not (folder / "truth.json").exists():
        shutil.rmtree(folder, ignore_errors=True)
        measure(sys.executable, TOOLS / "scenes.py", folder, "--seed", seed, *([kind] if kind else []))
    return folder


def plain(seed: int) -> None:
    ours, theirs, our_score, their_score = _compare(composed(seed))
    for clock in ("cpu", "wall"):
        report(f"scenes: {clock} seconds", getattr(ours, clock), getattr(theirs, clock))
        report(f"scenes: the baseline's {clock} time over ours", getattr(theirs, clock) / getattr(ours, clock), least=3)
    _report_accuracy("scenes", our_score, their_score, least_found=0.97)
    report("scenes: time_iou", our_score["time_iou"], their_score["time_iou"], least=0.93)
    report("scenes: pieces", our_score["pieces"], their_score["pieces"], most=1.1)


def hard(seed: int) -> None:
    """Two draws, since `found` depends much on who is enrolled."""
    for draw in (1, 2):
        _degraded("--hard", seed + 1 + 100 * draw, least_found=0.75)


def night(seed: int) -> None:
    _degraded("--night", seed + 2, least_found=0.9)


def _degraded(kind: str, seed: int, least_found: float) -> None:
    _, _, ours, theirs = _compare(composed(seed, kind))
    _report_accuracy(f"scenes {kind}, seed {seed}", ours, theirs, least_found)
    report(f"scenes {kind}, seed {seed}: time_iou", ours["time_iou"], theirs["time_iou"])


def _report_accuracy(title: str, ours: dict, theirs: dict, least_found: float) -> None:
    report(f"{title}: found", ours["found"], theirs["found"], least=least_found)
    report(f"{title}: wrong", ours["wrong"], theirs["wrong"], most=0)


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
