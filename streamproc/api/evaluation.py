"""`Evaluation`: everything that `streamproc evaluate` does. Each method imports what it needs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from streamproc.api.base import StrPath
from streamproc.api.library import Library
from streamproc.choice import Choice, Features, Method
from streamproc.errors import StreamprocError, TooLittleDataError, UsageError
from streamproc.evaluation.reports import AnyReport, CompareReport, IdentifyReport, PoseReport, VerifyReport
from streamproc.media.discovery import absolute, discover
from streamproc.types import Progress

if TYPE_CHECKING:
    from streamproc.api.shot_reader import ShotReader
    from streamproc.evaluation.shots import Shot
    from streamproc.recognition.evidence import Evidence


class Evaluation:
    """Measures the library's recogniser, or the one that the `Library` was given. It never changes the library.

    Args:
        reference: A folder of `<person>/*` to use in place of the library's reference set.
        jobs: How many processes scan. Default: one for each core.
        on_progress: Called in this thread as files are read.
    """

    def __init__(
        self,
        library: Library,
        *,
        reference: StrPath | None = None,
        jobs: int | None = None,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self._library, self._jobs, self._on_progress = library, jobs, on_progress or (lambda _: None)
        self._reference = None if reference is None else absolute(reference)

    def identify(self, gallery: StrPath, probes: StrPath, *, truth: StrPath | None = None) -> IdentifyReport:
        """Enrol `gallery/<person>/*` and identify each file of `probes/<person>/*`. Other people are strangers.

        Args:
            truth: A table of the probes' true yaws, with paths from `probes`.
        """
        from streamproc.api.shot_reader import content, some
        from streamproc.evaluation.identification import identify
        from streamproc.evaluation.pose import pose_errors
        from streamproc.evaluation.true_yaws import read_yaws

        choice = self._trainable()
        yaws = {} if truth is None else read_yaws(absolute(truth), absolute(probes))
        with self._reader() as reader:
            known, tested = reader.listed(absolute(gallery)), reader.listed(absolute(probes))
            if not {shot.person for shot in known} & {shot.person for shot in tested}:
                raise UsageError(
                    f"Nobody has files in both {gallery} and {probes}. "
                    "Each should hold one folder for each person, with the same names in both."
                )
            known, tested = reader.read(known, tested)
            tested = [shot._replace(true_yaw=yaws.get(shot.path, shot.true_yaw)) for shot in tested]
            _need_a_face(known, gallery)
            if faceless := [shot.path for shot in known if not shot.crops]:
                reader.notes.append(f"No face was found in {len(faceless)} gallery file(s): {some(faceless)}.")
            if copies := len({*map(content, known)} & {*map(content, tested)}):
                reader.notes.append(f"{copies} probe(s) are in the gallery too, which flatters the figures.")
            report = identify(choice, known, tested, self._described(reader, choice, known + tested), reader.names)
            report.pose = pose_errors(tested)
            return reader.completed(report)

    def verify(self, pairs: StrPath, *, images: StrPath | None = None) -> VerifyReport:
        """Judge whether each pair of a list shows one person: LFW's pairs.txt, or a CSV file.

        Args:
            images: The folder that the list's paths start from. Default: the list's own.
        """
        from streamproc.evaluation.pairs import read_pairs
        from streamproc.evaluation.verification import verify

        if self._library.choice().method == "ensemble":
            raise UsageError(
                "The ensemble knows only the people whom it was trained on, so it cannot verify a pair of unknown "
                "people. Use --method direct or --method rb, or measure it with `streamproc evaluate identify`."
            )
        choice, file = self._trainable(), absolute(pairs)
        listed = read_pairs(file, file.parent if images is None else absolute(images))
        paths = sorted({path for pair in listed for path in (pair.first, pair.second)})
        with self._reader() as reader:
            # A list does not say who is who, so each file stands for a person.
            (shots,) = reader.read([reader.shot(str(path), path) for path in paths])
            _need_a_face(shots, f"the files of {pairs}")
            reference = self._described(reader, choice, shots)
            return reader.completed(verify(choice, listed, dict(zip(paths, shots, strict=True)), reference))

    def pose(self, images: StrPath, *, truth: StrPath | None = None) -> PoseReport:
        """Measure the error of the estimated yaw on the photos of a folder.

        Args:
            truth: A table of `path,yaw`, with paths from `images`. Default: Pointing'04's file names.
        """
        from streamproc.evaluation.pose import pose_errors
        from streamproc.evaluation.true_yaws import read_yaws, yaw_in_name

        folder = absolute(images)
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder. Name the folder of the photos.")
        if truth is None:
            yaws = {file.path: yaw for file in discover([folder]) if (yaw := yaw_in_name(file.path)) is not None}
        else:
            yaws = read_yaws(absolute(truth), folder)
        with self._reader() as reader:
            (shots,) = reader.read([reader.shot("", path)._replace(true_yaw=yaw) for path, yaw in yaws.items()])
            if (report := pose_errors(shots)) is None:
                raise UsageError(
                    f"No photo in {folder} has its pose in its name, as Pointing'04's have. "
                    "Give a table of path,yaw with --truth."
                )
            return reader.completed(report)

    def compare(
        self,
        people: StrPath | None = None,
        *,
        method: Method | None = None,
        features: Features | None = None,
        on_recogniser: Callable[[Choice], None] | None = None,
    ) -> CompareReport:
        """Find the recogniser that serves `people/<person>/*` best, or else the library's enrolled people.

        Args:
            method, features: Try only these, beside the library's own recogniser.
            on_recogniser: Called as the test of each begins.

        Raises:
            TooLittleDataError: Nobody has two files.
        """
        from streamproc.evaluation.comparison import candidates, compare

        current = Library(self._library.folder).choice()
        choices = candidates(current, self._library.choice(), method, features)
        with self._reader() as reader:
            shots = reader.enrolled() if people is None else reader.distinct_faces(absolute(people))
            if len({shot.person for shot in shots}) == len(shots):
                raise TooLittleDataError(
                    f"Nobody {'enrolled' if people is None else f'in {people}'} has two photos or clips with a face, "
                    "so there is nothing to test on. Add more of each person, from other days and angles."
                )
            learns = any(choice.method != "direct" for choice in choices)
            reference = reader.reference_apart(self._reference, shots) if learns else []
            report = compare(choices, shots, reference, reader.names, on_recogniser or (lambda _: None))
            if self._reference and report.best.method != "direct":
                reader.notes.append(
                    f"{report.best} was measured with the people in {self._reference}. "
                    "`streamproc reference build` makes them the library's reference set."
                )
            return reader.completed(report)

    @staticmethod
    def write_plots(report: AnyReport, folder: StrPath) -> list[Path]:
        """Write a report's plots as PNG files. No file is overwritten."""
        from streamproc.evaluation.charts import charts
        from streamproc.outputs.files import write_new

        return [write_new(absolute(folder), stem, ".png", png) for stem, png in charts(report).items()]

    @contextmanager
    def _reader(self) -> Iterator["ShotReader"]:
        from streamproc.api.shot_reader import ShotReader

        with self._library._pool(self._jobs) as pool:
            reader = ShotReader(self._library.folder, pool, self._on_progress)
            try:
                yield reader
            except TooLittleDataError as error:
                raise TooLittleDataError("\n".join([*reader.notes, error.explained(reader.names)])) from None

    def _trainable(self) -> Choice:
        """The recogniser. One that lacks its reference set is refused before any file is read."""
        choice = self._library.choice()
        if choice.method != "direct" and self._reference is None and not self._library.reference_size()[0]:
            raise TooLittleDataError(
                f"The {choice.method} method needs a reference set. Name a folder of other people with "
                "--reference DIR, or build the library's with `streamproc reference build DIR`."
            )
        return choice

    def _described(self, reader: "ShotReader", choice: Choice, tested: Sequence["Shot"]) -> "Evidence | None":
        """The reference set, if the method uses one."""
        from streamproc.recognition.features import evidence

        if choice.method == "direct":
            return None
        if not (reference := reader.reference_apart(self._reference, tested)):
            raise TooLittleDataError("The reference set shows nobody who is not tested. Use one of other people.")
        return evidence(choice.features, reference)


def _need_a_face(shots: Sequence["Shot"], where: StrPath) -> None:
    if not any(shot.crops for shot in shots):
        raise StreamprocError(f"No face was found in {where}. Use photos or clips with a large, sharp face.")
