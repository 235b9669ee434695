"""Forgetting with nobody enrolled: how much of the person goes, and how much of anyone else."""

from collections import Counter
from collections.abc import Hashable, Mapping

from benchmarks import datasets
from benchmarks.faces import CFP_HELD_OUT
from benchmarks.harness import report, scratch
from benchmarks.scene_truth import actor_of
from benchmarks.scenes import composed
from streamproc import Library
from streamproc.library import sources, subjects, tracks
from streamproc.library.database import Database, open_library
from streamproc.library.naming import Namer
from streamproc.library.subjects import Request
from streamproc.pipeline.forgetting import request_of
from streamproc.vision.track import Picture, Track


def run(seed: int) -> None:
    cfp(CFP_HELD_OUT)
    for scene_seed, kind in ((seed, ""), (seed + 101, "--hard"), (seed + 201, "--hard")):
        with scratch() as work:
            library = Library(work / "library")
            library.index(composed(scene_seed, kind) / "videos")
            scenes(library, scene_seed, kind)


def cfp(people: range) -> None:
    """Each person asks with their first photo. The library holds everyone's other frontal photos and profiles."""
    requests, truth = {}, {}
    with scratch() as work, open_library(work / "library", create=True) as db:
        with db.writing():
            namer = Namer(db)
            for number, (person, crop) in enumerate(datasets.cfp(people)):
                if person in requests:
                    track = tracks.add(db, sources.add(db, str(number)).id, Track.of_still(crop, Picture(b"", (1, 1))))
                    namer.name([track])
                    truth[track] = person
                else:
                    requests[person] = Request(faces=[crop])
        _judge(f"CFP {people[0]}-{people[-1]}", db, truth, requests)


def scenes(library: Library, seed: int, kind: str) -> None:
    truth = {appearance.id: actor_of(seed, kind, appearance) for appearance in library.find()}
    with library._pool(1) as pool, open_library(library.folder) as db:
        photos = sorted((composed(seed, kind) / "people").glob("*/*"))
        _judge(f"scenes {seed}{kind}", db, truth, {photo.parent.name: request_of(pool, photo) for photo in photos})


def _judge(title: str, db: Database, truth: Mapping[int, Hashable], requests: Mapping[Hashable, Request]) -> None:
    group_of = dict(db.execute("SELECT id, group_id FROM tracks"))
    counts = Counter()
    for person, by_photo in requests.items():
        theirs = {track for track in truth if truth[track] == person}
        counts["theirs"] += len(theirs)
        [(largest, _)] = Counter(group_of[track] for track in theirs).most_common(1)
        for way, request in (("photo", by_photo), ("group", Request(group=largest))):
            subject = subjects.find(db, request)
            counts[way, "erased"] += len(theirs.intersection(subject.tracks))
            counts[way, "listed"] += sum(group_of[track] in subject.similar_groups for track in theirs)
            counts[way, "wrong"] += len(set(subject.tracks) - theirs)
        db.execute("BEGIN")
        tracks.remove(db, theirs)
        counts["absent"] += bool(subjects.find(db, by_photo).tracks)
        db.execute("ROLLBACK")
    for way in ("photo", "group"):
        report(f"{title}, by {way}: % of their tracks erased", 100 * counts[way, "erased"] / counts["theirs"])
        report(f"{title}, by {way}: % kept, but listed as alike", 100 * counts[way, "listed"] / counts["theirs"])
        report(f"{title}, by {way}: others' tracks erased, in {len(requests)} requests", counts[way, "wrong"])
    report(f"{title}: photos of someone absent that erase anything", counts["absent"])
