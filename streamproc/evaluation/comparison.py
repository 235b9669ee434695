"""Which recogniser serves these people best? Cross-validation over whole files, and over whole people."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from streamproc.choice import HISTOGRAMS, Choice, Features, Method, Similarity
from streamproc.errors import TooLittleDataError
from streamproc.evaluation.identification import Trial, answers, rates, rates_by_yaw
from streamproc.evaluation.metrics import Reals
from streamproc.evaluation.reports import CompareReport, Standing, Unable
from streamproc.evaluation.shots import Shot, descriptor_bytes, of_files
from streamproc.recognition import methods
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.features import evidence
from streamproc.recognition.subsets import crops_where
from streamproc.settings.evaluation import CLEAR_LEAD, COMPARISON_FOLDS, HELD_DESCRIPTOR_BYTES, WRONG_NAME_COST
from streamproc.vision.crop import Crop

_OF_ENSEMBLE = "sface", "pixels"


class Round(NamedTuple):
    held_out: NDArray[np.bool_]
    """(shots,): the probes. All the other shots are the gallery."""
    as_strangers: bool


def candidates(current: Choice, wanted: Choice, method: Method | None, features: Features | None) -> list[Choice]:
    """`current` and `wanted`, then the rest from the simplest. A method or features, if given, narrow the rest."""
    kinds = [features] if features else get_args(Features)
    choices = [Choice("direct", kind) for kind in kinds] + [Choice("rb", kind) for kind in kinds]
    if features is None or features in HISTOGRAMS:
        choices += [Choice("rb", features or "lbp", similarity) for similarity in get_args(Similarity)]
    choices += [Choice("ensemble", kind, views=wanted.views) for kind in kinds if features or kind in _OF_ENSEMBLE]
    by_name: dict[str, Choice] = {}
    for choice in current, wanted, *(choice for choice in choices if method in (None, choice.method)):
        # The name leaves out the settings of other methods.
        by_name.setdefault(str(choice), choice)
    return list(by_name.values())


def rounds(people: NDArray[np.int64]) -> Iterator[Round]:
    """`people` is (shots,), ascending. Each shot is a stranger's once, and a probe once if its person has another."""
    _, person, counts = np.unique(people, return_inverse=True, return_counts=True)
    # Counted on through all the people, so that the folds come out even.
    file_folds = np.where(counts[person] > 1, np.arange(len(people)) % COMPARISON_FOLDS, -1)
    for folds, as_strangers in ((file_folds, False), (person % COMPARISON_FOLDS, True)):
        for fold in range(COMPARISON_FOLDS):
            if 0 < np.sum(folds == fold) < len(people):
                yield Round(folds == fold, as_strangers)


def compare(
    choices: Sequence[Choice],
    shots: Sequence[Shot],
    reference: Sequence[tuple[int, Crop]],
    names: Mapping[int, str],
    on_recogniser: Callable[[Choice], None],
) -> CompareReport:
    """Every shot has a face, and someone has two shots. The first choice is the library's, and wins a tie."""
    current = choices[0]
    shots = sorted(shots, key=lambda shot: shot.person)
    results: dict[Choice, list[Trial] | str] = {}
    for features, group in groupby(sorted(choices, key=_features), key=_features):
        bench = _Bench(features, shots, reference)
        for choice in group:
            try:
                results[choice] = bench.trials(choice, on_recogniser)
            except TooLittleDataError as error:
                held_out = "Some files are held out to test it, so it has fewer to learn from. "
                results[choice] = (held_out if error.missing_views else "") + error.explained(names)
    tried = {choice: trials for choice in choices if isinstance(trials := results[choice], list)}
    unable = [Unable(choice, reason) for choice in choices if isinstance(reason := results[choice], str)]
    if not tried:
        raise TooLittleDataError("\n".join(f"{entry.recogniser}: {entry.reason}" for entry in unable))
    best, *others = standings = _standings(tried)
    return CompareReport(
        people=len({shot.person for shot in shots}),
        files=len(shots),
        best=best.recogniser,
        current=current,
        conclusive=bool(others) and all(other.clearly_worse for other in others),
        command=None if best.recogniser == current else switch_command(best.recogniser),
        standings=standings,
        unable=unable,
    )


def switch_command(choice: Choice) -> str:
    variant = {"direct": "", "rb": f" --similarity {choice.similarity}", "ensemble": f" --views {choice.views}"}
    return f"streamproc recogniser --method {choice.method} --features {choice.features}{variant[choice.method]}"


def is_clear_lead(costs: Reals, best_costs: Reals) -> bool:
    """Both are (files,). McNemar's statistic, with each file weighted by its difference in cost."""
    differences = costs - best_costs
    return bool(differences.sum() > CLEAR_LEAD * np.linalg.norm(differences))


class _Bench:
    """The shots and the reference set in one kind of features, each described once, and only when needed."""

    def __init__(self, features: Features, shots: Sequence[Shot], reference: Sequence[tuple[int, Crop]]) -> None:
        self._features, self._shots, self._reference_crops = features, shots, reference
        self._people = np.array([shot.person for shot in shots])
        self._crop_bytes = descriptor_bytes(features, shots[0].crops[0])

    def trials(self, choice: Choice, on_recogniser: Callable[[Choice], None]) -> list[Trial]:
        learns = choice.method != "direct"
        if learns and not self._reference_crops:
            raise methods.needs_reference(choice)
        self._check_memory(learns)
        on_recogniser(choice)
        trials, model = [], None
        for held_out, as_strangers in rounds(self._people):
            rows = held_out[self._files.owners]
            gallery, probes = crops_where(self._files, ~rows), crops_where(self._files, rows)
            gallery = gallery._replace(owners=self._people[gallery.owners])
            # Only the ensemble learns from the gallery.
            if model is None or choice.method == "ensemble":
                model = methods.train(choice, gallery, self._reference if learns else None)
            recogniser = methods.recogniser(choice, model, gallery)
            found = answers(recogniser, np.unique(gallery.owners).tolist(), probes, self._shots)
            trials += [Trial(self._shots[place], not as_strangers, answer) for place, answer in found.items()]
        return trials

    @cached_property
    def _files(self) -> Evidence:
        return of_files(self._features, self._shots)

    @cached_property
    def _reference(self) -> Evidence:
        return evidence(self._features, self._reference_crops)

    def _check_memory(self, with_reference: bool) -> None:
        crops = sum(len(shot.crops) for shot in self._shots) + with_reference * len(self._reference_crops)
        if (needed := crops * self._crop_bytes) > HELD_DESCRIPTOR_BYTES:
            raise TooLittleDataError(
                f"These features of {crops:,} faces would take {needed / 1e9:.1f} GB. "
                "Compare on fewer files, or with a smaller reference set."
            )


def _standings(tried: Mapping[Choice, list[Trial]]) -> list[Standing]:
    costs = {choice: _costs(trials) for choice, trials in tried.items()}
    order = sorted(tried, key=lambda choice: costs[choice].sum())
    return [
        Standing(
            **vars(rates(tried[choice])),
            recogniser=choice,
            cost=float(costs[choice].mean()),
            clearly_worse=is_clear_lead(costs[choice], costs[order[0]]),
            by_yaw=rates_by_yaw(tried[choice]),
        )
        for choice in order
    ]


def _costs(trials: list[Trial]) -> Reals:
    """(files,), in an order that is the same for every recogniser. A file's two trials count together."""
    costs: dict[Path, float] = defaultdict(float)
    for trial in trials:
        costs[trial.shot.path] += WRONG_NAME_COST if trial.is_wrong else trial.enrolled and not trial.is_right
    return np.array(list(costs.values()), np.float64)


def _features(choice: Choice) -> Features:
    return choice.features
