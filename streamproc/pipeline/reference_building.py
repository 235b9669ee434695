"""Building the reference set from a folder of people."""

from collections import defaultdict
from pathlib import Path
from typing import NoReturn

from streamproc import settings
from streamproc.errors import TooLittleDataError
from streamproc.library import erasures, people, reference, reference_copies, state, training
from streamproc.library.database import Database
from streamproc.media.discovery import MediaFile
from streamproc.pipeline.people_folder import offers_in
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.reading import read_tracks
from streamproc.pipeline.subject import likeliest_subject
from streamproc.types import Problem, ReferenceReport
from streamproc.vision.crop import Crop, best_spread
from streamproc.vision.track import Track


def build_reference(db: Database, pool: Pool, folder: Path) -> ReferenceReport:
    """Replaces the set. No track is renamed."""
    report = ReferenceReport()
    names: dict[MediaFile, str] = {}
    for name, file in offers_in(folder):
        if isinstance(file, Problem):
            report.skipped.append(file)
        else:
            names[file] = name
    for name in sorted({name for name in names.values() if erasures.is_forgotten(db, name)}):
        report.notes.append(f"{name!r} was forgotten and is left out of the reference set.")
        names = {file: other for file, other in names.items() if other != name}
    found: dict[MediaFile, list[Crop]] = {}

    def keep(file: MediaFile, tracks: list[Track]) -> None:
        found[file] = likeliest_subject(tracks)

    report.skipped += read_tracks(pool, names, keep)
    by_name: dict[str, list[Crop]] = defaultdict(list)
    for file in sorted(found):
        by_name[names[file]] += found[file]
    with db.writing():
        reference.replace(
            db, {name: best_spread(crops, settings.CROPS_PER_REFERENCE) for name, crops in by_name.items()}
        )
        _accept(db, report, f"{folder} should hold a folder of photos or clips for each of many other people.")
    db.tidy()
    return report


def build_from_library(db: Database) -> ReferenceReport:
    """Replaces the set with the unknown groups that resemble nobody enrolled. No track is renamed."""
    report = ReferenceReport()
    with db.reading():
        copies = {group: reference_copies.best_of(db, group) for group in reference_copies.strangers(db)}
    with db.writing():
        reference_copies.replace(db, copies)
        _accept(db, report, "The library should hold footage of many people who resemble nobody enrolled.")
    db.tidy()
    return report


def _accept(db: Database, report: ReferenceReport, remedy: str) -> None:
    """Complete the report on the new set, or refuse the set."""
    report.notes += reference.leave_out_enrolled(db)
    report.people, report.crops = people.reference_size(db)
    if not report.people:
        _refuse([remedy, *[*report.notes, *(f"{path}: {cause}." for path, cause in report.skipped)][:5]])
    db.discard_model()
    if (choice := state.choice(db)).method != "direct":
        gallery, shortfall = training.load_for_most(db)
        if shortfall and not gallery.samples:
            _refuse([f"The library uses {choice}, which this set does not suit.", *shortfall])
        report.notes.append("No name has changed. The next `index`, `enroll` or `recogniser` names with this set.")
    if report.people < settings.FEW_REFERENCE_PEOPLE:
        report.notes.append(f"That is too few people to be of use. {remedy}")


def _refuse(reasons: list[str]) -> NoReturn:
    raise TooLittleDataError("\n".join([*reasons, "The reference set stays as it was."]))
