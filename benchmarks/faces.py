"""Photos: naming strangers on CFP, and yaw on Pointing'04."""

import random
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import DATA, baseline, index_and_find, named, report, scratch
from streamproc import Library

CFP_TUNING, CFP_HELD_OUT = range(1, 126), range(126, 251)
POINTING_TUNING, POINTING_HELD_OUT = range(1, 9), range(9, 16)


def cfp(seed: int) -> None:
    """Half of the held-out people are enrolled, from one frontal photo each."""
    folders = [DATA / "cfp" / f"{number:03}" for number in CFP_HELD_OUT]
    enrolled = {folder.name for folder in random.Random(seed).sample(folders, len(folders) // 2)}
    photos = [photo for folder in folders for photo in sorted(folder.glob("*/*.jpg"))]
    samples = [photo for photo in photos if _person(photo) in enrolled and photo.match("frontal/01.jpg")]
    probes = [photo for photo in photos if photo not in samples]
    with scratch() as work:
        for sample in samples:
            (work / "people" / _person(sample)).mkdir(parents=True)
            shutil.copy(sample, work / "people" / _person(sample))
        theirs = baseline(work / "people", *probes)
        ours = index_and_find(work / "library", *probes, "--people", work / "people", may_refuse=True)
    names = [[(Path(found["source"]), found["person"]) for found in named(run)] for run in (ours, theirs)]

    def percent(photos: list[Path], right: bool) -> Iterator[float]:
        for found in names:
            hits = {photo for photo, name in found if (name == _person(photo)) == right}
            yield 100 * len(hits.intersection(photos)) / len(photos)

    known = [photo for photo in probes if _person(photo) in enrolled]
    report("CFP: % of strangers' photos named", *percent([p for p in probes if p not in known], False), most=1)
    report("CFP: % of enrolled people's photos named wrongly", *percent(known, False))
    for view in ("frontal", "profile"):
        report(f"CFP: % of {view} photos named rightly", *percent([p for p in known if p.parent.name == view], True))
    report("CFP: cpu seconds", ours.cpu, theirs.cpu)
    report("CFP: wall seconds", ours.wall, theirs.wall)


def yaw(_seed: int) -> None:
    truth = pointing_yaws(POINTING_HELD_OUT)
    with scratch() as work:
        library = Library(work)
        library.index(*truth)
        by_size = sorted(library.find(), key=lambda appearance: appearance.key_frame.box.area)
    estimates = {appearance.source: appearance.key_frame.yaw for appearance in by_size}
    report("Pointing'04: mean yaw error, degrees", np.mean([abs(y - truth[p]) for p, y in estimates.items()]), most=12)
    report("Pointing'04: % of photos with no face found", 100 - 100 * len(estimates) / len(truth))


def pointing_yaws(people: Iterable[int]) -> dict[Path, float]:
    """Each photo's true yaw, whose sign is opposite to the data set's pan."""
    photos = (photo for n in people for photo in sorted((DATA / "pointing04" / f"Person{n:02}").glob("*.jpg")))
    return {photo: -float(re.findall(r"[+-]\d+", photo.name)[-1]) for photo in photos}


def _person(photo: Path) -> str:
    return photo.parents[1].name
