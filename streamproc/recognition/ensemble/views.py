"""View bins (section 2), and which of them there is data to train."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamproc.errors import TooLittleDataError
from streamproc.recognition.evidence import Evidence
from streamproc.settings import ensemble as settings
from streamproc.vision.face import Floats


class Bins(NamedTuple):
    """In degrees of yaw."""

    centres: tuple[int, ...]
    width: int

    def members(self, yaws: Floats) -> NDArray[np.bool_]:
        """(yaws, views): each yaw lies in one view at most. A bin includes its lower edge."""
        offsets = yaws[:, None] - np.array(self.centres)
        inside: NDArray[np.bool_] = (-self.width / 2 <= offsets) & (offsets < self.width / 2)
        return inside

    def only(self, kept: NDArray[np.bool_]) -> "Bins":
        return Bins(tuple(np.compress(kept, self.centres).tolist()), self.width)


def trainable(bins: Bins, samples: Evidence, reference: Evidence) -> Bins:
    """The views that have both samples and a rejection class. Raises `TooLittleDataError`."""
    covered = bins.only(bins.members(reference.yaws).sum(0) >= settings.EIGENFACES)
    if not covered.centres:
        raise TooLittleDataError(
            f"The ensemble needs {settings.EIGENFACES} reference faces in at least one of its views "
            f"({', '.join(map(str, bins.centres))} degrees). "
            "Build a larger reference set with `streamproc reference build DIR`."
        )
    counts = np.add.reduceat(covered.members(samples.yaws).astype(int), samples.group_starts)
    even_share = math.ceil(settings.LEAST_SAMPLES / len(covered.centres))
    missing = {
        int(person): list(covered.only(theirs < even_share).centres)
        for person, theirs in zip(samples.owners[samples.group_starts], counts, strict=True)
        if theirs.sum() < settings.LEAST_SAMPLES
    }
    if missing:
        dropped = ", ".join(f"{centre:+}°" for centre in bins.centres if centre not in covered.centres)
        why = f" Samples at {dropped} do not count: the reference set has under {settings.EIGENFACES} faces there."
        raise TooLittleDataError(
            f"The ensemble needs {settings.LEAST_SAMPLES} samples of each person within its views. "
            f"Enrol more photos, or clips in which the head turns slowly from side to side.{why if dropped else ''}",
            missing,
        )
    return covered.only(counts.sum(0) > 0)
