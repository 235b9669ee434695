"""Who is this? Probes against a gallery: ranks, and the recogniser's own open-set decisions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from streamproc.choice import Choice
from streamproc.evaluation import metrics
from streamproc.evaluation.reports import IdentifyRates, IdentifyReport, WrongName
from streamproc.evaluation.shots import Shot, bands, of_files, of_people
from streamproc.recognition import methods
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.recogniser import Recogniser
from streamproc.settings.evaluation import LONGEST_CMC, PROBE_BATCH


class Answer(NamedTuple):
    """What a recogniser made of one probe."""

    rank: float = np.inf
    """Of the probe's own person."""
    named: int | None = None


class Trial(NamedTuple):
    shot: Shot
    enrolled: bool
    answer: Answer

    @property
    def is_right(self) -> bool:
        return self.answer.named == self.shot.person

    @property
    def is_wrong(self) -> bool:
        return self.answer.named not in (None, self.shot.person)


def identify(
    choice: Choice,
    gallery: Sequence[Shot],
    probes: Sequence[Shot],
    reference: Evidence | None,
    names: Mapping[int, str],
) -> IdentifyReport:
    """Someone whose gallery files show no face is no stranger: their probes are misses."""
    samples = of_people(choice.features, gallery)
    recogniser = methods.recogniser(choice, methods.train(choice, samples, reference), samples)
    enrolled, people = {shot.person for shot in gallery}, np.unique(samples.owners).tolist()
    trials = []
    for start in range(0, len(probes), PROBE_BATCH):
        batch = probes[start : start + PROBE_BATCH]
        seen = any(shot.crops for shot in batch)
        found = answers(recogniser, people, of_files(choice.features, batch), batch) if seen else {}
        trials += [Trial(shot, shot.person in enrolled, found.get(place, Answer())) for place, shot in enumerate(batch)]
    ranks = [trial.answer.rank for trial in trials if trial.enrolled]
    return IdentifyReport(
        **vars(rates(trials)),
        recogniser=choice,
        people=len(people),
        cmc=metrics.cmc(ranks, min(len(people), LONGEST_CMC)).tolist(),
        by_yaw=rates_by_yaw(trials),
        wrong_names=[
            WrongName(shot.path, names[shot.person], names[answer.named])
            for shot, _, answer in trials
            if answer.named is not None and answer.named != shot.person
        ],
    )


def answers(recogniser: Recogniser, people: list[int], probes: Evidence, shots: Sequence[Shot]) -> dict[int, Answer]:
    """For each owner of `probes`, which is a place in `shots`. `people` are the recogniser's, ascending."""
    places = np.unique(probes.owners).tolist()
    columns = {person: column for column, person in enumerate(people)}
    # A last column stands for everyone whom the recogniser does not know.
    scores = np.column_stack([recogniser.scores(probes), np.full(len(places), -np.inf)])
    ranks = metrics.ranks(scores, [columns.get(shots[place].person, -1) for place in places])
    decisions = recogniser.decide(probes)
    return {
        place: Answer(rank, decisions[place].person if decisions[place].status == "named" else None)
        for place, rank in zip(places, ranks.tolist(), strict=True)
    }


def rates(trials: Sequence[Trial]) -> IdentifyRates:
    enrolled = [trial.enrolled for trial in trials]
    named = [trial.answer.named is not None for trial in trials]
    return IdentifyRates(
        sum(enrolled),
        len(trials) - sum(enrolled),
        sum(not trial.shot.crops for trial in trials),
        metrics.mean([trial.answer.rank == 1 for trial in trials if trial.enrolled]),
        *metrics.open_set(named, [trial.is_right for trial in trials], enrolled),
    )


def rates_by_yaw(trials: Sequence[Trial]) -> dict[str, IdentifyRates]:
    places = bands([trial.shot.turn for trial in trials])
    return {band: rates([trials[place] for place in members]) for band, members in places.items()}
