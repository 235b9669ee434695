"""Each report's plots, as PNG bytes under the stems of their files' names."""

from collections.abc import Collection

import numpy as np

from streamproc.evaluation.plots import bars, curves
from streamproc.evaluation.reports import (
    AnyReport,
    CompareReport,
    IdentifyRates,
    IdentifyReport,
    PoseReport,
    VerifyReport,
)

_YAW = "Yaw to either side (degrees)"
_OUTCOMES = {
    "Rank-1": "rank1",
    "Named right": "named_right",
    "Named wrong": "named_wrong",
    "Strangers named": "strangers_named",
}
_LEADERS = 4


def charts(report: AnyReport) -> dict[str, bytes]:
    match report:
        case IdentifyReport():
            return _identify(report) | (_pose(report.pose) if report.pose else {})
        case VerifyReport():
            return _verify(report)
        case PoseReport():
            return _pose(report)
        case CompareReport():
            return _compare(report)


def _identify(report: IdentifyReport) -> dict[str, bytes]:
    series = _outcomes(report.by_yaw.values())
    return {
        "cmc": curves(
            {"All": (np.arange(1, len(report.cmc) + 1), report.cmc)},
            title=f"CMC: {report.recogniser}",
            x_label="Rank",
            y_label="Probes identified",
        ),
        "identify-by-yaw": bars(
            list(report.by_yaw), series, title=f"Identification: {report.recogniser}", x_label=_YAW, y_label="Files"
        ),
    }


def _verify(report: VerifyReport) -> dict[str, bytes]:
    rocs = {"All": report.roc} | {f"{band}°": rates.roc for band, rates in report.by_yaw.items()}
    return {
        "roc": curves(
            {label: (roc.false_accepts, roc.true_accepts) for label, roc in rocs.items() if roc},
            title=f"ROC: {report.recogniser}",
            x_label="False accept rate",
            y_label="True accept rate",
        ),
        "verify-by-yaw": bars(
            list(report.by_yaw),
            {"Accuracy": [band.accuracy for band in report.by_yaw.values()]},
            title=f"Verification: {report.recogniser}",
            x_label="Yaw of the more turned face (degrees)",
            y_label="Accuracy",
        ),
    }


def _pose(report: PoseReport) -> dict[str, bytes]:
    errors = {"Error": [band.mean_error for band in report.by_yaw.values()]}
    plot = bars(
        list(report.by_yaw), errors, title="Pose error", x_label=_YAW, y_label="Mean error (degrees)", percent=False
    )
    return {"pose-error": plot}


def _compare(report: CompareReport) -> dict[str, bytes]:
    standings = report.standings
    outcomes = _outcomes(standings)
    leaders = {str(one.recogniser): [band.named_right for band in one.by_yaw.values()] for one in standings[:_LEADERS]}
    return {
        "compare": bars(
            [str(one.recogniser) for one in standings], outcomes, title="Recognisers, the best first", y_label="Files"
        ),
        "compare-by-yaw": bars(
            list(standings[0].by_yaw), leaders, title="The best recognisers", x_label=_YAW, y_label="Named right"
        ),
    }


def _outcomes(groups: Collection[IdentifyRates]) -> dict[str, list[float | None]]:
    series = {label: [getattr(rates, name) for rates in groups] for label, name in _OUTCOMES.items()}
    return {label: values for label, values in series.items() if any(value is not None for value in values)}
