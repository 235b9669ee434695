"""Learning people from photos and clips."""

from collections.abc import Iterable
from pathlib import Path

from streamproc.library import crops, erasures, grouping, history, people, reference
from streamproc.library.database import Database
from streamproc.library.naming import Namer, look_alike_notes
from streamproc.media.discovery import MediaFile
from streamproc.media.identity import fingerprint
from streamproc.names import clean_name, name_key
from streamproc.pipeline.folder_changes import Offer, drop_withdrawn, follow_moves
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.reading import read_tracks
from streamproc.pipeline.subject import samples_of_subject
from streamproc.types import EnrollReport, Problem
from streamproc.vision.crop import Crop
from streamproc.vision.track import Track


class Enroller:
    """With `folder`, the offers are the whole of that people folder, and its changes take effect."""

    def __init__(self, db: Database, pool: Pool, folder: Path | None = None) -> None:
        self._db, self._pool, self._folder = db, pool, folder
        self._enrolled = {enrolment.fingerprint: enrolment for enrolment in people.enrolments(db)}
        self._samples: dict[Offer, list[Crop]] = {}
        self._folder_keys: set[str | None] = set()
        self.report = EnrollReport()

    def run(self, found: Iterable[tuple[str, MediaFile | Problem]]) -> EnrollReport:
        new, known = [], []
        for offer in self._offers(found):
            earlier = self._enrolled.get(offer.fingerprint)
            if earlier is None:
                new.append(offer)
            elif name_key(earlier.name) == name_key(offer.name) or (earlier.folder_key and offer.folder_key):
                known.append(offer)
            else:
                self._refuse(offer, _taken(earlier))
        unread = [problem.path for problem in self.report.refused]
        self._learn(self._without_forgotten(new) if self._folder else new)
        with self._db.writing():
            self._store(known, unread)
        grouping.catch_up(self._db)
        self.report.unchanged = len(known)
        self.report.enrolled.sort()
        self.report.refused.sort()
        return self.report

    def _offers(self, found: Iterable[tuple[str, MediaFile | Problem]]) -> list[Offer]:
        """One for each content. A file that is offered under two names says nothing of either."""
        by_content: dict[str, list[Offer]] = {}
        # A folder keeps its person when they are renamed.
        current_names = {e.folder_key: e.name for e in self._enrolled.values() if e.folder_key}
        for name, file in found:
            folder_key = name_key(name) if self._folder else None
            self._folder_keys.add(folder_key)
            if isinstance(file, Problem):
                self.report.refused.append(file)
                continue
            try:
                offer = Offer(current_names.get(folder_key or "", name), file, fingerprint(file.path), folder_key)
            except OSError as error:
                self.report.refused.append(Problem.of(file.path, error))
            else:
                by_content.setdefault(offer.fingerprint, []).append(offer)
        offers = []
        for same in by_content.values():
            if len({name_key(offer.name) for offer in same}) == 1:
                offers.append(same[0])
                continue
            names = " and ".join(sorted({repr(offer.name) for offer in same}))
            for offer in same:
                self._refuse(
                    offer, f"the same file is given for {names}; crop a copy for each, or remove the wrong one"
                )
        return offers

    def _without_forgotten(self, offers: list[Offer]) -> list[Offer]:
        """A forgotten person's folder may still be there when their name is given to someone else."""
        for name in sorted({offer.name for offer in offers}):
            if erasures.was_forgotten(self._db, name) and erasures.are_of_forgotten(
                self._db, [offer.fingerprint for offer in offers if offer.name == name]
            ):
                self.report.notes.append(f"The files for {name!r} are those of someone forgotten, and are left out.")
                offers = [offer for offer in offers if offer.name != name]
        return offers

    def _learn(self, offers: list[Offer]) -> None:
        by_file = {offer.file: offer for offer in offers}

        def keep(file: MediaFile, tracks: list[Track]) -> None:
            self._samples[by_file[file]] = samples_of_subject(tracks)

        self.report.refused += read_tracks(self._pool, by_file, keep)

    def _store(self, known: list[Offer], unread: list[Path]) -> None:
        db, notes = self._db, self.report.notes
        moves = follow_moves(db, self._enrolled, known, self._folder_keys) if self._folder else []
        notes += moves
        for offer in sorted(self._samples):
            self._add(offer)
        if self._folder:
            people.drop_those_without_samples(db)
            notes += drop_withdrawn(db, self._folder, [*known, *self._samples], unread)
        new = {name for name, _ in self.report.enrolled}
        # A folder may add to someone who was given a forgotten name, which must not bring back its earlier bearer.
        notes += _bring_back(db, (name for name in new if not (self._folder and erasures.was_forgotten(db, name))))
        notes += _take_effect(db, new, (offer.name for offer in known if moves))

    def _add(self, offer: Offer) -> None:
        db = self._db
        # Checked here too, since `forget` may have run while the file was read.
        if self._folder and erasures.is_forgotten(db, offer.name):
            return
        enrolment = people.add_enrolment(db, offer.name, offer.file.path, offer.fingerprint, offer.folder_key)
        if enrolment is not None:
            crops.add(db, "enrolment_id", enrolment, self._samples[offer])
            self.report.enrolled.append((offer.name, offer.file.path))

    def _refuse(self, offer: Offer, cause: str) -> None:
        self.report.refused.append(Problem(offer.file.path, cause))


def enroll_samples(db: Database, name: str, path: Path, content: str, samples: list[Crop]) -> EnrollReport:
    """Enrol crops that are cut already, as a change that can be undone. `content` is their source's fingerprint."""
    report, name = EnrollReport(), clean_name(name)
    with db.writing():
        if (enrolment := people.add_enrolment(db, name, path, content, None)) is not None:
            crops.add(db, "enrolment_id", enrolment, samples)
            people.make_undoable(db, enrolment, history.begin(db, "enroll", people.person_id(db, name)))
            report.enrolled.append((name, path))
            report.notes += _bring_back(db, [name]) + _take_effect(db, {name})
        elif name_key((earlier := next(e for e in people.enrolments(db) if e.fingerprint == content)).name) == name_key(
            name
        ):
            report.unchanged = 1
        else:
            report.refused.append(Problem(path, _taken(earlier)))
    grouping.catch_up(db)
    return report


def _bring_back(db: Database, names: Iterable[str]) -> list[str]:
    return [
        f"{name!r} had been forgotten. Run `streamproc index` to find them in {sources} file(s)."
        for name in sorted(names)
        if (sources := erasures.revoke(db, name))
    ]


def _take_effect(db: Database, new: set[str], moved: Iterable[str] = ()) -> list[str]:
    """Name the footage, now that these people have new or moved samples. Gives what the user should know."""
    notes = reference.leave_out_enrolled(db) if new else []
    Namer(db).name()
    return notes + look_alike_notes(db, new.union(moved))


def _taken(earlier: people.Enrolment) -> str:
    remedy = "use another photo, or rename that person"
    return f"it is enrolled already, as {earlier.name!r}; {remedy}"
