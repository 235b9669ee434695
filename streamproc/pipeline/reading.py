"""Scanning whole files for their tracks, without the library: for enrolment, reference sets and evaluation."""

from collections.abc import Callable, Iterable
from functools import partial

from streamproc.errors import MediaError
from streamproc.media.discovery import MediaFile
from streamproc.pipeline import jobs
from streamproc.pipeline.pool import Pool
from streamproc.pipeline.runner import scan_file
from streamproc.types import Problem
from streamproc.vision.track import Track


def read_tracks(
    pool: Pool, files: Iterable[MediaFile], on_tracks: Callable[[MediaFile, list[Track]], None]
) -> list[Problem]:
    """Gives the files that could not be read, and those for which `on_tracks` raised `MediaError`."""
    problems: list[Problem] = []

    def read(file: MediaFile) -> None:
        outcomes: dict[int, jobs.Scan | str | None] = {}

        def every_stretch(survey: jobs.Survey) -> list[int]:
            outcomes.update(dict.fromkeys(range(len(survey.layout.stretches))))
            return list(outcomes)

        def scanned(number: int, outcome: jobs.Scan | str) -> None:
            outcomes[number] = outcome
            if None not in outcomes.values():
                try:
                    on_tracks(file, _tracks(file, filter(None, outcomes.values())))
                except MediaError as error:
                    problems.append(Problem(file.path, str(error)))

        scan_file(pool, file, every_stretch, scanned, partial(scanned, 0))

    for file in files:
        read(file)
    pool.wait_for_all()
    return sorted(problems)


def _tracks(file: MediaFile, outcomes: Iterable[jobs.Scan | str]) -> list[Track]:
    tracks: list[Track] = []
    for outcome in outcomes:
        if isinstance(outcome, str):
            raise MediaError(outcome)
        if outcome.problem and file.is_photo:
            raise MediaError(f"{outcome.problem}; copy it again from the original")
        tracks += outcome.tracks
    return sorted(tracks, key=lambda track: track.start)
