"""Scanning whole files for their tracks, without the library: for enrolment, reference sets and evaluation."""

from collections.abc import Callable, Iterable
from functools import partial

from streamproc.errors import MediaError
from streamproc.media.discovery import MediaFile
from streamproc.pipeline import jobs
from streamproc.pipeline.pool import Pool
from streamproc.types import Problem
from streamproc.vision.track import Track


def read_tracks(
    pool: Pool, files: Iterable[MediaFile], on_tracks: Callable[[MediaFile, list[Track]], None]
) -> list[Problem]:
    """Gives the files that could not be read, and those for which `on_tracks` raised `MediaError`."""
    problems: list[Problem] = []

    def scanned(file: MediaFile, outcomes: list[jobs.Scan | str], expected: int, outcome: jobs.Scan | str) -> None:
        outcomes.append(outcome)
        if len(outcomes) == expected:
            try:
                on_tracks(file, _tracks(file, outcomes))
            except MediaError as error:
                problems.append(Problem(file.path, str(error)))

    def surveyed(file: MediaFile, survey: jobs.Survey) -> None:
        layout = survey.layout
        on_end = partial(scanned, file, [], len(layout.stretches))
        for stretch in layout.stretches:
            pool.submit(jobs.scan, (file.path, stretch), jobs.scan_timeout(layout, stretch), on_end, on_end)

    for file in files:
        pool.wait_for_room()
        timeout = jobs.survey_timeout(file.size)
        pool.submit(jobs.survey, (file.path,), timeout, partial(surveyed, file), partial(scanned, file, [], 1))
    pool.wait_for_all()
    return sorted(problems)


def _tracks(file: MediaFile, outcomes: list[jobs.Scan | str]) -> list[Track]:
    tracks: list[Track] = []
    for outcome in outcomes:
        if isinstance(outcome, str):
            raise MediaError(outcome)
        if outcome.problem and file.is_photo:
            raise MediaError(f"{outcome.problem}; copy it again from the original")
        tracks += outcome.tracks
    return sorted(tracks, key=lambda track: track.start)
