"""Real videos: the signers, the clips without faces, and the time for all of them."""

import shutil
from itertools import combinations, product
from pathlib import Path

from benchmarks.harness import DATA, baseline, index_and_find, named, report, report_speed, scratch
from benchmarks.scenes import composed
from sample.model_copies import model_copies
from streamproc import Library
from streamproc.library import crops, people
from streamproc.library.database import open_library
from streamproc.library.naming import Namer
from streamproc.media.stretches import Stretch
from streamproc.pipeline import jobs
from streamproc.pipeline.subject import samples_of_subject
from streamproc.pipeline.tools import Tools

VIDEOS = DATA / "videos"


def run(seed: int) -> None:
    _signers()
    strangers = composed(seed) / "people"
    with scratch() as work:
        theirs = baseline(strangers, *sorted(VIDEOS.rglob("*.*")))
        ours = index_and_find(work, VIDEOS, "--people", strangers)
        report("no-faces videos: appearances", len(Library(work).find(source="no-faces-*")), most=0)
    report("all videos, none of whose people are enrolled: names", len(named(ours)), len(named(theirs)), most=0)
    report_speed("all videos", ours, theirs, least=3)


def _signers() -> None:
    """Every way to enrol one clip each of three people. Each clip is read once, not once a trial."""
    clips = {folder.name: sorted(folder.iterdir()) for folder in sorted((VIDEOS / "signers").iterdir())}
    tools = Tools(model_copies())
    samples = {c: samples_of_subject(jobs.scan(tools, c, Stretch()).tracks) for cs in clips.values() for c in cs}
    trials = [chosen for three in combinations(clips.values(), 3) for chosen in product(*three)]
    failures = 0
    with scratch() as work:
        Library(work / "indexed").index(VIDEOS / "signers")
        for chosen in trials:
            shutil.copytree(work / "indexed", work / "trial", dirs_exist_ok=True)
            with open_library(work / "trial") as db, db.writing():
                for clip in chosen:
                    enrolment = people.add_enrolment(db, clip.parent.name, clip, str(clip), None)
                    crops.add(db, "enrolment_id", enrolment, samples[clip])
                Namer(db).name()
            found = {(appearance.source, appearance.person) for appearance in Library(work / "trial").find()}
            failures += found != {(clip, _name(clip, chosen)) for clip in samples}
    report(f"signers: of {len(trials)} enrolments, those with any clip not as it should be", failures, most=0)


def _name(clip: Path, chosen: tuple[Path, ...]) -> str | None:
    return clip.parent.name if any(clip.parent == other.parent for other in chosen) else None
