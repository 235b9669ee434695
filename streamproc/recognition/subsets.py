"""Taking some of the crops of an `Evidence`."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from streamproc.recognition.evidence import Evidence


def crops_of(crops: Evidence, owners: Collection[int]) -> Evidence:
    return crops_where(crops, np.isin(crops.owners, list(owners)))


def crops_where(crops: Evidence, wanted: NDArray[np.bool_] | NDArray[np.intp] | slice) -> Evidence:
    """`wanted` is a mask, or the rows."""
    return Evidence._make(column[wanted] for column in crops)
