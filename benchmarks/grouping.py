"""Grouping with nobody enrolled: how right it is, and how long changes take in a large library."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from benchmarks import datasets, scale_library
from benchmarks.harness import DATA, STREAMPROC, measure, report, scratch
from benchmarks.scene_truth import actor_of
from benchmarks.scenes import composed
from streamproc import Library
from streamproc.library import sources, tracks
from streamproc.library.database import open_library
from streamproc.library.naming import Namer
from streamproc.vision.track import Picture, Track


def run(seed: int) -> None:
    _scenes(seed, "", least_recall=0.9)
    for draw in (1, 2):
        _scenes(seed + 1 + 100 * draw, "--hard")
    photos = [
        (int(path.parents[1].name), crop)
        for path, crop in datasets.crops("cfp").items()
        if crop and path.parent.name == "frontal" and int(path.parents[1].name) > 125
    ]
    for order, arriving in (("by person", photos), ("shuffled", np.random.default_rng(seed).permutation(photos))):
        precision, recall = pairwise([person for person, _ in arriving], one_by_one([crop for _, crop in arriving]))
        report(f"CFP frontal, people 126-250, {order}: precision", precision)
        report(f"CFP frontal, people 126-250, {order}: F1", 2 / (1 / precision + 1 / recall), least=0.97)


def at_scale(_seed: int) -> None:
    """Whole commands, from start to exit, on the libraries of `scale_library`."""
    photo, other = sorted((DATA / "cfp").rglob("frontal/01.jpg"))[:2]
    with scratch() as work:
        report(
            "enrolling a photo in an empty library, CPU seconds",
            measure(*STREAMPROC, "enroll", "Grace", photo, "--data", work).cpu,
        )
    for size in (20_000, 200_000):
        with scratch() as work:
            library = Library(scale_library.unnamed(size, work / "library"))
            first = measure(*STREAMPROC, "recogniser", "--data", library.folder, watch_memory=True)
            report(f"{size:,} tracks: naming and grouping all, CPU seconds", first.cpu)
            report(f"{size:,} tracks: naming and grouping all, GB", first.peak_bytes / 1e9, most=2)
            match = library.review()[0]
            for title, most, *command in (
                ("naming the largest group", 2, "people", "name", library.groups(limit=1)[0].id, "Ada"),
                ("undoing that", None, "people", "undo"),
                ("enrolling a photo", 2, "enroll", "Grace", photo),
                ("confirming a match", None, "people", "confirm", match.appearance, match.person),
                ("enrolling a photo of the most seen", 2, "enroll", "Person 1", other),
            ):
                done = measure(*STREAMPROC, *command, "--data", library.folder)
                report(f"{size:,} tracks: {title}, CPU seconds", done.cpu)
                report(f"{size:,} tracks: {title}, seconds", done.wall, most=most)
            for listing in (library.review, library.suggestions):
                report(f"{size:,} tracks: {listing.__name__}, CPU ms", 1000 * _cpu_seconds(listing), most=200)
            with open_library(library.folder) as db, db.writing():
                db.execute("DELETE FROM people")
            alone = measure(*STREAMPROC, "recogniser", "--data", library.folder, watch_memory=True)
            report(f"{size:,} tracks: grouping with nobody enrolled, CPU seconds", alone.cpu)
            report(f"{size:,} tracks: grouping with nobody enrolled, GB", alone.peak_bytes / 1e9, most=2)


def pairwise(truth: Sequence[Hashable], found: Sequence[Hashable]) -> tuple[float, float]:
    """Precision and recall, over all pairs of items."""

    def pairs(labels) -> int:
        return sum(count * (count - 1) // 2 for count in Counter(labels).values())

    right = pairs(zip(truth, found, strict=True))
    return right / max(pairs(found), 1), right / max(pairs(truth), 1)


def one_by_one(crops: Sequence) -> list[int]:
    """The group of each, when they reach a library as photos do: one at a time."""
    with scratch() as work, open_library(work / "library", create=True) as db, db.writing():
        namer = Namer(db)
        for number, crop in enumerate(crops):
            photo = Track.of_still(crop, Picture(b"", (1000, 1000)))
            namer.name([tracks.add(db, sources.add(db, str(number)).id, photo)])
        return [group for (group,) in db.execute("SELECT group_id FROM tracks ORDER BY id")]


def _scenes(seed: int, kind: str, least_recall: float | None = None) -> None:
    with scratch() as work:
        library = Library(work / "library")
        library.index(composed(seed, kind) / "videos")
        judge(library, seed, kind, least_recall)


def judge(library: Library, seed: int, kind: str, least_recall: float | None = None) -> None:
    """Score the groups. Then name the largest group of 9 of the 15 actors, and score the names of the other tracks."""
    title, found = f"scenes {kind}, seed {seed}".replace(" ,", ","), library.find()
    actors = {appearance.id: actor_of(seed, kind, appearance) for appearance in found}
    precision, recall = pairwise(list(actors.values()), [appearance.group for appearance in found])
    report(f"{title}: pairwise precision", precision, least=0.99)
    report(f"{title}: pairwise recall", recall, least=least_recall)
    named = set()
    for group in library.groups():
        if (actor := actors[group.cover]) not in named and actor <= "p09":
            library.name_group(group.id, actor)
            named.add(actor)
    after = [(appearance.person, actors[appearance.id]) for appearance in library.find()]
    report(
        f"{title}: wrong names once 9 groups are named", sum(name not in (None, actor) for name, actor in after), most=0
    )
    report(
        f"{title}: share of their appearances named",
        np.mean([name == actor for name, actor in after if actor in named]),
    )


def _cpu_seconds(call: Callable[[], object]) -> float:
    call()  # The first loads NumPy, which a server has loaded already.
    started = time.process_time()
    call()
    return time.process_time() - started
