"""From comparisons to codes, and from codes to histograms of regions."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from streamproc.vision.face import Floats

Codes = NDArray[np.uint8]


def packed(bits: Sequence[NDArray[np.bool_]]) -> Codes:
    """Up to eight arrays of one shape, the least significant first."""
    codes = np.zeros(bits[0].shape, np.uint8)
    for bit in reversed(bits):
        codes += codes
        codes += bit.view(np.uint8)
    return codes


def region_histograms(codes: Codes, bins: int, grid: int) -> Floats:
    """(side, side) codes to (grid * grid * bins,), row by row. Each region's histogram sums to one."""
    side = len(codes)
    counts = np.bincount((_first_bins(side, bins, grid) + codes).ravel(), minlength=grid * grid * bins)
    return counts.astype(np.float32) / np.float32((side // grid) ** 2)


@cache
def _first_bins(side: int, bins: int, grid: int) -> NDArray[np.intp]:
    """(side, side): where the histogram of each pixel's region starts."""
    region = np.arange(side) // (side // grid)
    starts: NDArray[np.intp] = bins * np.add.outer(grid * region, region)
    return starts
