"""`index` on the composed scenes with the papers' recognisers, beside the default."""

import shutil
from pathlib import Path

from benchmarks.harness import DATA, STREAMPROC, index_and_find, measure, report, scratch
from benchmarks.scenes import composed, scored


def run(seed: int) -> None:
    scenes = composed(seed)
    with scratch() as work:
        build = measure(*STREAMPROC, "reference", "build", DATA / "cfp", "--data", work / "empty")
        report("reference build, the 3,500 photos of CFP: wall seconds", build.wall)
        for method, people in (
            ("direct", scenes / "people"),
            ("rb", scenes / "people"),
            ("ensemble", series_1(scenes, work / "series 1")),
        ):
            library = shutil.copytree(work / "empty", work / method)
            ours = index_and_find(library, scenes / "videos", "--people", people, "--method", method, may_refuse=True)
            _report(f"{method} on sface", scenes, ours, least_found=0.9)
        for method, features in (("direct", "lbp"), ("rb", "lbp"), ("ensemble", "pixels")):
            options = "--method", method, "--features", features, "--data", work / method
            _report(f"switching to {method} on {features}", scenes, measure(*STREAMPROC, "find", "--json", *options))


def _report(title: str, scenes: Path, run, least_found: float | None = None) -> None:
    score = scored(scenes, run)
    report(f"scenes, {title}: found", score["found"], least=least_found)
    report(f"scenes, {title}: wrong", score["wrong"], most=0)
    report(f"scenes, {title}: wall seconds", run.wall)


def series_1(scenes: Path, folder: Path) -> Path:
    """A people folder with every view of the enrolled. The scenes show series 2 of them."""
    for person in (scenes / "people").iterdir():
        (folder / person.name).mkdir(parents=True)
        for number, photo in enumerate(sorted((DATA / "pointing04").glob(f"*/person{person.name[1:]}1*"))):
            shutil.copyfile(photo, folder / person.name / f"{number}.jpg")
    return folder
