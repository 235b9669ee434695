"""The faces that an evaluation works on: from folders, from lists of files, and from the library."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from streamproc import settings
from streamproc.evaluation.reports import Report
from streamproc.evaluation.shots import Shot, of_people
from streamproc.evaluation.true_yaws import yaw_in_name
from streamproc.library import crops, people, reference
from streamproc.library.database import open_library
from streamproc.media.discovery import MediaFile, discover
from streamproc.media.identity import fingerprint
from streamproc.names import name_key
from streamproc.pipeline.people_folder import offers_in
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.reading import read_tracks
from streamproc.pipeline.subject import likeliest_subject
from streamproc.recognition.features import evidence
from streamproc.recognition.overlap import shared_people
from streamproc.types import Problem, Progress
from streamproc.vision.crop import Crop, best_spread
from streamproc.vision.track import Track

_NAMES_IN_A_NOTE = 8
_Report = TypeVar("_Report", bound=Report)


class ShotReader:
    """Reads each file once, and gives one id to each person's name. It only reads the library."""

    def __init__(self, library: Path, pool: Pool, on_progress: Callable[[Progress], None]) -> None:
        self._library, self._pool, self._on_progress = library, pool, on_progress
        self._ids: dict[str, int] = {}
        self._crops: dict[Path, list[Crop]] = {}
        self._progress = Progress()
        self._problems: list[Problem] = []
        self.notes: list[str] = []
        self.names: dict[int, str] = {}

    def listed(self, folder: Path) -> list[Shot]:
        """The files of `folder/<person>/*`, still without their faces."""
        shots = []
        for name, file in offers_in(folder):
            if isinstance(file, Problem) and (not name or file.path.is_dir()):
                self.notes.append(f"Left out {file.path}: {file.cause}.")
            else:
                shots.append(self.shot(name, file.path))
        return shots

    def shot(self, name: str, path: Path) -> Shot:
        person = self._ids.setdefault(name_key(name), len(self._ids))
        self.names.setdefault(person, name)
        return Shot(person, path, [], yaw_in_name(path))

    def read(self, *groups: Sequence[Shot]) -> list[list[Shot]]:
        """The same shots, with the faces that were found."""
        files = []
        for file in discover(sorted({shot.path for group in groups for shot in group} - self._crops.keys())):
            self._crops[file.path] = []
            if isinstance(file, Problem):
                self._problems.append(file)
            else:
                files.append(file)
        self._problems += read_tracks(self._pool, self._announced(files), self._keep)
        return [[shot._replace(crops=self._crops[shot.path]) for shot in group] for group in groups]

    def distinct_faces(self, folder: Path) -> list[Shot]:
        """The files of `folder/<person>/*` that show a face. A copy would be tested against its own original."""
        listed = self.listed(folder)
        (shots,) = self.read(list({content(shot): shot for shot in listed}.values()))
        if len(shots) < len(listed):
            self.notes.append(f"{len(listed) - len(shots)} file(s) are copies of others, and are left out.")
        if faceless := [shot.path for shot in shots if not shot.crops]:
            self.notes.append(f"No face was found in {len(faceless)} file(s), which are left out: {some(faceless)}.")
        return [shot for shot in shots if shot.crops]

    def enrolled(self) -> list[Shot]:
        """One shot for each file that the library has learned from."""
        by_file: dict[int, list[Crop]] = defaultdict(list)
        with open_library(self._library) as db:
            files = people.enrolments(db)
            for _, enrolment, crop in crops.samples(db):
                by_file[enrolment].append(crop)
        shots = (self.shot(file.name, file.path)._replace(crops=by_file[file.id]) for file in sorted(files))
        return [shot for shot in shots if shot.crops]

    def reference_apart(self, folder: Path | None, shots: Sequence[Shot]) -> list[tuple[int, Crop]]:
        """The crops of the reference people, less those who are in the shots, by name or by face."""
        others = self._reference(folder)
        owned = [(person, crop) for person, found in enumerate(others.values()) for crop in found]
        if not owned:
            return []
        tested = {name_key(self.names[shot.person]) for shot in shots}
        # A list of pairs names nobody, but its photos lie in folders that do.
        tested |= {name_key(folder) for shot in shots for folder in shot.path.parts[-3:-1]}
        by_face = shared_people(evidence("sface", owned), of_people("sface", shots))
        shared = {person: name for person, name in enumerate(others) if person in by_face or name_key(name) in tested}
        if shared:
            self.notes.append(
                f"{len(shared)} of the {len(others)} reference people are left out, as they seem to be among "
                f"those tested: {some(map(repr, shared.values()))}."
            )
        return [(person, crop) for person, crop in owned if person not in shared]

    def completed(self, report: _Report) -> _Report:
        report.problems, report.notes = sorted(self._problems), self.notes
        return report

    def _reference(self, folder: Path | None) -> dict[str, list[Crop]]:
        """By name: the people of the folder, or else of the library's set."""
        by_name: dict[str, list[Crop]] = defaultdict(list)
        if folder is None:
            with open_library(self._library) as db:
                names = reference.names(db)
                for person, crop in reference.crops_in_use(db):
                    by_name[names[person]].append(crop)
            return by_name
        for shot in self.read(self.listed(folder))[0]:
            by_name[self.names[shot.person]] += shot.crops
        return {name: best_spread(found, settings.CROPS_PER_REFERENCE) for name, found in by_name.items() if found}

    def _keep(self, file: MediaFile, tracks: list[Track]) -> None:
        self._crops[file.path] = likeliest_subject(tracks) if tracks else []

    def _announced(self, files: list[MediaFile]) -> Iterator[MediaFile]:
        progress = self._progress
        progress.files_total += len(files)
        progress.bytes_total += sum(file.size for file in files)
        for file in files:
            yield file
            progress.files_done += 1
            progress.bytes_done += file.size
            self._on_progress(progress)


def content(shot: Shot) -> str:
    """The same for copies of a file."""
    try:
        return fingerprint(shot.path)
    except OSError:
        return str(shot.path)


def some(names: Iterable[object]) -> str:
    listed = list(map(str, names))
    return ", ".join(listed[:_NAMES_IN_A_NOTE]) + (" and more" if len(listed) > _NAMES_IN_A_NOTE else "")
