"""The exports, at a usual size and at ten times that."""

import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import numpy as np

from benchmarks.harness import STREAMPROC, measure, report, scratch
from benchmarks.scenes import composed
from streamproc import Library
from streamproc.library import sources
from streamproc.library.database import open_library
from streamproc.outputs.moments import choose, padded
from tests.flashes import SECONDS, film


def run(seed: int) -> None:
    with scratch() as work:
        _full_hd(composed(seed), work)
    for years in (5, 50):
        with scratch() as work:
            _videos(years, work)
    for files in (1_000, 10_000):
        with scratch() as work:
            _companions(files, seed, work)


def _export(what: str, library: Library, *arguments: object) -> None:
    done = measure(*STREAMPROC, "export", *arguments, "--data", library.folder, watch_memory=True)
    report(f"{what}: cpu seconds", done.cpu)
    report(f"{what}: wall seconds", done.wall)
    report(f"{what}: peak MB", done.peak_bytes / 1e6)


def _full_hd(scenes: Path, work: Path) -> None:
    library = Library(work / "library")
    library.index(scenes / "videos" / "door.mp4", people=scenes / "people")
    name = max(library.people(), key=lambda person: person.seconds).name
    _export("highlights, 10 s of 1080p", library, "highlights", name, "--length", 10, "--out", work)
    for seconds in (2, 20):
        started = time.perf_counter()
        library.clip(scenes / "videos" / "door.mp4", 10, 10 + seconds)
        report(f"clip on demand, {seconds} s of 1080p: wall seconds", time.perf_counter() - started)


def _small_library(work: Path, *paths: Path) -> Library:
    library = Library(work / "library")
    library.enroll("Grace", paths[0])
    library.index(*paths)
    return library


def _videos(years: int, work: Path) -> None:
    content = film(work / "source", "phone").read_bytes()
    paths = [work / f"{1975 + year}-06-01.mp4" for year in range(years)]
    for path in paths:
        # An empty box of its own at the end makes each another source.
        path.write_bytes(content + b"\0\0\0\x0cfree" + path.name[:4].encode())
    library, length = _small_library(work, *paths), years * SECONDS
    _export(f"highlights, {length} s of 240p", library, "highlights", "Grace", "--length", length, "--out", work / "a")
    _export(f"clips, {years} of {SECONDS} s", library, "clips", "Grace", "--out", work / "b")


def _companions(files: int, seed: int, work: Path) -> None:
    video = film(work / "source", "phone")
    library = _small_library(work, video)
    library.index(photo := library.keyframes("Grace", work / "frames").frames[0])
    with open_library(library.folder) as db, db.writing():
        for original in (video, photo):
            known = sources.known_file(db, original)
            for number in range(files // 2):
                (link := work / f"{number}{original.suffix}").symlink_to(original)
                sources.link(db, link, known.source.id, *known[1:])
    _export(f"sidecars, {files:,} videos and photos", library, "sidecars")
    _export(f"subtitles, {files // 2:,} videos", library, "subtitles")

    first, days = library.find("Grace", source=video)[0], np.random.default_rng(seed).uniform(0, 7300, 10 * files)
    found = [replace(first, source=Path(str(day)), recorded=first.recorded - timedelta(day)) for day in days]
    started = time.process_time()
    choose(padded(found, {appearance.source: SECONDS for appearance in found}, 0), 600)
    report(f"choosing 10 minutes among {len(found):,} appearances: cpu seconds", time.process_time() - started)
