"""The unit of evaluation: one file, and the face in it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamproc.choice import Features
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.features import evidence
from streamproc.settings.evaluation import YAW_BANDS
from streamproc.vision.crop import Crop


class Shot(NamedTuple):
    person: int
    path: Path
    crops: Sequence[Crop]
    """One of a photo, several of a clip, or none if no face was found."""
    true_yaw: float | None = None

    @property
    def turn(self) -> float:
        """Degrees to either side: the true yaw if it is known, else the estimate, else NaN."""
        if self.true_yaw is not None:
            return abs(self.true_yaw)
        return float(np.mean([abs(crop.yaw) for crop in self.crops])) if self.crops else np.nan


def of_people(features: Features, shots: Iterable[Shot]) -> Evidence:
    """Owned by the shots' people. Some shot must have a face."""
    return evidence(features, ((shot.person, crop) for shot in shots for crop in shot.crops))


def of_files(features: Features, shots: Iterable[Shot]) -> Evidence:
    """Owned by the shots' places in their order. Some shot must have a face."""
    return evidence(features, ((place, crop) for place, shot in enumerate(shots) for crop in shot.crops))


def descriptor_bytes(features: Features, crop: Crop) -> int:
    return evidence(features, [(0, crop)]).descriptors.nbytes


def bands(turns: Sequence[float]) -> dict[str, NDArray[np.intp]]:
    """For each band of yaw that has any, the places of its turns."""
    firsts = 0, *(last + 1 for last in YAW_BANDS[:-1])
    labels = [*(f"{first}-{last}" for first, last in zip(firsts, YAW_BANDS, strict=True)), "unknown"]
    # NaN sorts last, past every band.
    band_of = np.searchsorted(YAW_BANDS, np.minimum(np.round(turns), YAW_BANDS[-1]))
    return {labels[band]: np.flatnonzero(band_of == band) for band in np.unique(band_of)}
