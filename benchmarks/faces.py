"""Photos: naming strangers on CFP, and yaw on Pointing'04."""

import random
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks.harness import DATA, Run, baseline, index_and_find, named, report, scratch
from streamproc import Library

CFP_TUNING, CFP_HELD_OUT = range(1, 126), range(126, 251)
POINTING_TUNING, POINTING_HELD_OUT = range(1, 9), range(9, 16)
CFP_DRAWS = 10
_RATES = "strangers' photos named", "others named wrongly", "frontal photos named rightly", "profiles named rightly"


def cfp(seed: int) -> None:
    """All the photos are indexed once. Each draw then enrols half of the people, from one frontal photo each."""
    folders, rng, draws = sorted(path for path in (DATA / "cfp").iterdir() if path.is_dir()), random.Random(seed), []
    photos = sorted((DATA / "cfp").glob("*/*/*.jpg"))
    with scratch() as work:
        ours = index_and_find(work / "indexed", DATA / "cfp")
        for draw in range(CFP_DRAWS):
            chosen = rng.sample(folders, len(folders) // 2)
            samples, people = [rng.choice(sorted(folder.glob("frontal/*"))) for folder in chosen], work / str(draw)
            for sample in samples:
                (people / _person(sample)).mkdir(parents=True)
                shutil.copy(sample, people / _person(sample))
            library = shutil.copytree(work / "indexed", work / f"library-{draw}")
            run = index_and_find(library, DATA / "cfp", "--people", people, may_refuse=True)
            draws.append([_rates(run, samples, photos), _rates(run, samples, filter(_is_held_out, photos))])
            shutil.rmtree(library)
        theirs = baseline(people, *photos)
    everyone, held_out = np.mean(draws, axis=0)
    targets = {"most": 1}, {}, {"least": 95}, {"least": 62}
    for title, rate, their_rate, target in zip(_RATES, everyone, _rates(theirs, samples, photos), targets, strict=True):
        report(f"CFP: % of {title}", rate, their_rate, **target)
    for title, rate in zip(_RATES, held_out, strict=True):
        report(f"CFP 126-250 alone: % of {title}", rate)
    report("CFP: cpu seconds", ours.cpu, theirs.cpu)
    report("CFP: wall seconds", ours.wall, theirs.wall)


def _rates(run: Run, samples: list[Path], photos: Iterable[Path]) -> list[float]:
    """In the order of `_RATES`. A sample that was refused leaves all its person's photos missed."""
    names, enrolled = {(Path(found["source"]), found["person"]) for found in named(run)}, set(map(_person, samples))
    wrong, probes = {photo for photo, name in names if name != _person(photo)}, set(photos).difference(samples)
    known = {photo for photo in probes if _person(photo) in enrolled}
    right = ([(p, _person(p)) in names for p in known if p.parent.name == view] for view in ("frontal", "profile"))
    return [100 * np.mean(hits) for hits in ([p in wrong for p in probes - known], [p in wrong for p in known], *right)]


def _is_held_out(photo: Path) -> bool:
    return int(_person(photo)) in CFP_HELD_OUT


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
