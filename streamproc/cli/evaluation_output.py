"""An evaluation's report as JSON, or as tables. docs/evaluate.md documents the fields."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import TypeVar

from streamproc.cli.terminal import print_table, short_path
from streamproc.evaluation.reports import (
    AnyReport,
    CompareReport,
    IdentifyRates,
    IdentifyReport,
    PoseRates,
    PoseReport,
    VerifyRates,
    VerifyReport,
)
from streamproc.settings.evaluation import FALSE_ACCEPTS, POSE_WITHIN, WRONG_NAME_COST
from streamproc.types import Problem
from streamproc.wording import counted

_Rates = TypeVar("_Rates")

_OUTCOMES = "Rank-1", "Named right", "Named wrong", "Missed", "Strangers named"
_SHOWN_RANKS = 1, 2, 3, 5, 10, 20, 50, 100
_SHOWN_WRONG_NAMES = 10


def print_json(report: AnyReport) -> None:
    print(json.dumps(_plain(report), ensure_ascii=False, allow_nan=False))


def print_tables(report: AnyReport) -> None:
    match report:
        case IdentifyReport():
            _print_identify(report)
        case VerifyReport():
            _print_verify(report)
        case PoseReport():
            _print_pose(report)
        case CompareReport():
            _print_compare(report)


def _plain(value: object) -> object:
    if isinstance(value, Problem):
        return _plain(value._asdict())
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _print_identify(report: IdentifyReport) -> None:
    print(f"{report.recogniser}, with {report.people:,} in the gallery\n")
    _print_outcomes(report, report.by_yaw)
    ranks = sorted({min(rank, len(report.cmc)) for rank in _SHOWN_RANKS})
    print()
    _print_numbers(["Rank", *map(str, ranks)], [["Identified", *(_percent(report.cmc[rank - 1]) for rank in ranks)]])
    if report.pose:
        print()
        _print_pose(report.pose)
    if wrong := report.wrong_names:
        print()
        rows = ((one.person, one.named, short_path(one.path)) for one in wrong[:_SHOWN_WRONG_NAMES])
        print_table(("Person", "Wrongly named", "File"), rows)
        if len(wrong) > _SHOWN_WRONG_NAMES:
            print(f"--json lists all {len(wrong):,}.")


def _print_verify(report: VerifyReport) -> None:
    def cells(rates: VerifyRates) -> list[object]:
        shares = map(_percent, (rates.accuracy, rates.eer, rates.true_accepts))
        return [rates.pairs, rates.no_face, *shares, _number(rates.auc, ".4f")]

    print(f"{report.recogniser}\n")
    header = "Pairs", "No face", "Accuracy", "EER", f"Accepted at {FALSE_ACCEPTS:.0%} false", "AUC"
    _print_by_yaw(header, cells, report, report.by_yaw)
    print()
    _print_numbers(("Fold", "Accuracy"), [[fold, _percent(accuracy)] for fold, accuracy in report.by_fold.items()])


def _print_pose(report: PoseReport) -> None:
    def cells(rates: PoseRates) -> list[object]:
        return [rates.photos, rates.no_face, _number(rates.mean_error, ".1f"), _percent(rates.within_15)]

    _print_by_yaw(("Photos", "No face", "Mean yaw error (°)", f"Within {POSE_WITHIN}°"), cells, report, report.by_yaw)


def _print_compare(report: CompareReport) -> None:
    rows = [[one.recogniser, *_outcomes(one), f"{one.cost:.2f}"] for one in report.standings]
    _print_numbers(("Recogniser", *_OUTCOMES, "Cost"), rows)
    print(f"Cost is misses for each file; a wrong name counts as {WRONG_NAME_COST}.\n\n{report.best}, by yaw:")
    _print_outcomes(report.standings[0], report.standings[0].by_yaw)
    for reason in dict.fromkeys(entry.reason for entry in report.unable):
        print(f"\nCould not run {', '.join(str(one.recogniser) for one in report.unable if one.reason == reason)}:")
        print(*(f"  {line}" for line in reason.split("\n")), sep="\n")
    print("", *_verdict(report), sep="\n")


def _verdict(report: CompareReport) -> list[str]:
    best, *others = report.standings
    data = f"{counted(report.files, 'file')} of {report.people:,} {'person' if report.people == 1 else 'people'}"
    close = [one.recogniser for one in others if not one.clearly_worse]
    if not others:
        finding = f"Only {report.best} was tried."
    elif close:
        finding = (
            f"{report.best} did best, but {data} are too few to tell it from {', '.join(map(str, close))}. "
            "More photos and clips, from other days and angles, may settle it."
        )
    else:
        finding = f"{report.best} serves these people best, on {data}."
    if not best.named_right:
        return [f"No recogniser could be relied on: the best, {report.best}, named nobody right on {data}."]
    if report.command is None:
        return [finding, "The library uses it already."]
    if report.current in close:
        return [finding, f"That is no reason to leave {report.current}. To switch even so:", f"  {report.command}"]
    return [finding, f"The library uses {report.current}. To switch:", f"  {report.command}"]


def _print_outcomes(whole: IdentifyRates, by_yaw: Mapping[str, IdentifyRates]) -> None:
    def cells(rates: IdentifyRates) -> list[object]:
        return [rates.probes, rates.strangers, rates.no_face, *_outcomes(rates)]

    _print_by_yaw(("Probes", "Strangers", "No face", *_OUTCOMES), cells, whole, by_yaw)


def _outcomes(rates: IdentifyRates) -> list[str]:
    return list(map(_percent, (rates.rank1, rates.named_right, rates.named_wrong, rates.missed, rates.strangers_named)))


def _print_by_yaw(
    header: Sequence[str], cells: Callable[[_Rates], list[object]], whole: _Rates, by_yaw: Mapping[str, _Rates]
) -> None:
    _print_numbers(("Yaw (°)", *header), [[band, *cells(rates)] for band, rates in (*by_yaw.items(), ("All", whole))])


def _print_numbers(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print_table(header, rows, right=header[1:])


def _percent(share: float | None) -> str:
    return _number(share, ".1%")


def _number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)
