"""Descriptors in groups, and pooling each group into one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamproc import settings
from streamproc.vision.face import Floats

SFACE_MAKER = "sface-2021dec/1"
"""Names the network and the preparation of its input. Descriptors are stored under it."""


class Pooled(NamedTuple):
    """One row for each owner."""

    owners: NDArray[np.int64]
    descriptors: Floats
    """Of unit length."""
    yaws: Floats
    """The mean of the absolute yaws."""
    qualities: Floats
    clarities: Floats
    """The mean length of the descriptors."""
    counts: Floats
    """How many crops were pooled."""
    frontal_clarities: Floats = np.empty(0, np.float32)
    """The length of the longest descriptor of a good, frontal crop; 0 if there is none."""


class Evidence(NamedTuple):
    """n crops. Those of one owner, a track or a person, are adjacent."""

    owners: NDArray[np.int64]
    descriptors: Floats
    """(n, d)"""
    yaws: Floats
    qualities: Floats

    @property
    def group_starts(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.diff(self.owners, prepend=self.owners[0] - 1))

    @property
    def is_good_and_frontal(self) -> NDArray[np.bool_]:
        return (self.qualities >= settings.STRANGER_QUALITY) & (np.abs(self.yaws) <= settings.STRANGER_YAW)

    def pooled(self) -> Pooled:
        """A crop weighs as much as its descriptor is long, which is how clear the network found it."""
        starts = self.group_starts
        weights: Floats = np.linalg.norm(self.descriptors, axis=1)
        counts = np.diff(starts, append=len(weights)).astype(np.float32)
        totals = np.add.reduceat(weights, starts).astype(np.float32)

        def mean(values: Floats) -> Floats:
            return (np.add.reduceat(weights * values, starts) / totals).astype(np.float32)

        return Pooled(
            self.owners[starts],
            unit(np.add.reduceat(self.descriptors, starts)),
            mean(np.abs(self.yaws)),
            mean(self.qualities),
            totals / counts,
            counts,
            np.maximum.reduceat(weights * self.is_good_and_frontal, starts),
        )


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled
