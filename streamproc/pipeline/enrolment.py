"""Learning people from photos and clips."""

from collections.abc import Iterable
from typing import NamedTuple

from streamproc.library import crops, erasures, people, reference
from streamproc.library.database import Database
from streamproc.library.naming import Namer, look_alikes
from streamproc.library.people import Enrolment
from streamproc.media.discovery import MediaFile
from streamproc.media.identity import fingerprint
from streamproc.names import name_key
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.reading import read_tracks
from streamproc.pipeline.subject import samples_of_subject
from streamproc.types import EnrollReport, Problem
from streamproc.vision.crop import Crop
from streamproc.vision.track import Track


class _Offer(NamedTuple):
    """A file that is said to show someone."""

    name: str
    file: MediaFile
    fingerprint: str
    folder_key: str | None


class Enroller:
    """With `from_people_folder`, the offers are the whole of a folder that has the last word.

    A photo that the user has replaced there, or moved to another name, then takes effect.
    """

    def __init__(self, db: Database, pool: Pool, from_people_folder: bool = False) -> None:
        self._db, self._pool, self._from_folder = db, pool, from_people_folder
        self._enrolled = {enrolment.fingerprint: enrolment for enrolment in people.enrolments(db)}
        self._samples: dict[_Offer, list[Crop]] = {}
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
                remedy = "use another photo, or correct the name with `streamproc people rename`"
                self._refuse(offer, f"it is enrolled already, as {earlier.name!r}; {remedy}")
        self._learn(new)
        with self._db.writing():
            self._store(known)
        self.report.unchanged = len(known)
        self.report.enrolled.sort()
        self.report.refused.sort()
        return self.report

    def _offers(self, found: Iterable[tuple[str, MediaFile | Problem]]) -> list[_Offer]:
        """One for each content. A file that is offered under two names says nothing of either."""
        by_content: dict[str, list[_Offer]] = {}
        # A folder keeps its person when they are renamed.
        current_names = {e.folder_key: e.name for e in self._enrolled.values() if e.folder_key}
        for name, file in found:
            folder_key = name_key(name) if self._from_folder else None
            if isinstance(file, Problem):
                self.report.refused.append(file)
                continue
            try:
                offer = _Offer(current_names.get(folder_key or "", name), file, fingerprint(file.path), folder_key)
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

    def _learn(self, offers: list[_Offer]) -> None:
        by_file = {offer.file: offer for offer in offers}

        def keep(file: MediaFile, tracks: list[Track]) -> None:
            self._samples[by_file[file]] = samples_of_subject(tracks)

        self.report.refused += read_tracks(self._pool, by_file, keep)

    def _store(self, known: list[_Offer]) -> None:
        db, namer = self._db, Namer(self._db)
        for offer in sorted(self._samples):
            self._add(offer)
        if self._from_folder:
            self._follow_folder(known)
        if self.report.enrolled:
            self.report.notes += reference.leave_out_enrolled(db)
        namer.name()
        self.report.notes += namer.notes
        new = {name_key(name) for name, _ in self.report.enrolled}
        self.report.notes += [
            f"{a!r} and {b!r} look like one person, so neither may be named. If they are, forget one of the two."
            for a, b in (look_alikes(db) if new else [])
            if new & {name_key(a), name_key(b)}
        ]

    def _follow_folder(self, known: list[_Offer]) -> None:
        for offer in known:
            earlier = self._enrolled[offer.fingerprint]
            if earlier.folder_key and (earlier.folder_key, earlier.path) != (offer.folder_key, offer.file.path):
                people.move_enrolment(self._db, earlier.id, offer.name, offer.file.path, offer.folder_key)
                if name_key(earlier.name) != name_key(offer.name):
                    self.report.notes.append(f"{offer.file.path} now counts for {offer.name!r}, not {earlier.name!r}.")
        for earlier in _withdrawn(self._enrolled.values(), [*known, *self._samples]):
            people.remove_enrolment(self._db, earlier.id)
            self.report.notes.append(f"{earlier.path} was removed or replaced: what it taught is dropped.")

    def _add(self, offer: _Offer) -> None:
        db = self._db
        # Checked here too, since `forget` may have run while the file was read.
        if self._from_folder and erasures.is_forgotten(db, offer.name):
            return
        if sources := erasures.revoke(db, offer.name):
            self.report.notes.append(
                f"{offer.name!r} had been forgotten. Run `streamproc index` to find them again in {sources} file(s)."
            )
        enrolment = people.add_enrolment(db, offer.name, offer.file.path, offer.fingerprint, offer.folder_key)
        if enrolment is not None:
            crops.add(db, "enrolment_id", enrolment, self._samples[offer])
            self.report.enrolled.append((offer.name, offer.file.path))

    def _refuse(self, offer: _Offer, cause: str) -> None:
        self.report.refused.append(Problem(offer.file.path, cause))


def _withdrawn(enrolled: Iterable[Enrolment], usable: list[_Offer]) -> list[Enrolment]:
    """Files that have left the folder of a person who still has others there."""
    contents = {offer.fingerprint for offer in usable}
    folders = {(offer.folder_key, offer.file.path.parent) for offer in usable}
    return [e for e in enrolled if e.fingerprint not in contents and (e.folder_key, e.path.parent) in folders]
