"""How far the estimated yaw is from the true one."""

from collections.abc import Iterable, Sequence

import numpy as np

from streamproc.evaluation import metrics
from streamproc.evaluation.reports import PoseRates, PoseReport
from streamproc.evaluation.shots import Shot, bands
from streamproc.settings.evaluation import POSE_WITHIN


def pose_errors(shots: Iterable[Shot]) -> PoseReport | None:
    """Over the shots whose true yaw is known; None if there are none."""
    if not (known := [shot for shot in shots if shot.true_yaw is not None]):
        return None
    places = bands([shot.turn for shot in known])
    by_yaw = {band: _rates([known[place] for place in members]) for band, members in places.items()}
    return PoseReport(**vars(_rates(known)), by_yaw=by_yaw)


def _rates(shots: Sequence[Shot]) -> PoseRates:
    errors = np.abs([shot.crops[0].yaw - shot.true_yaw for shot in shots if shot.crops and shot.true_yaw is not None])
    return PoseRates(len(shots), len(shots) - len(errors), metrics.mean(errors), metrics.mean(errors <= POSE_WITHIN))
