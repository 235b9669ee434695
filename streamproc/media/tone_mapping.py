"""From HDR, which phones record by default, to ordinary pictures. Without this it looks grey.

FFmpeg's `scale` filter can do it too, but spends five seconds on its tables for every clip.
"""

from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from streamproc.settings.export import HDR_KNEE, HDR_WHITE_NITS

Signal = NDArray[np.floating[Any]]
TOP = 65535
"""The 16-bit level of a full signal."""

_BT709_PRIMARIES = 1
# For linear light, in BGR order.
_BT2020_TO_BT709 = np.array([[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]])


def _hlg_nits(signal: Signal) -> Signal:
    """ITU-R BT.2100, table 5, for a display of 1000 nits."""
    scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return 1000 * scene**1.2


def _pq_nits(signal: Signal) -> Signal:
    """ITU-R BT.2100, table 4."""
    root = signal ** (1 / 78.84375)
    return 10000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)


# By FFmpeg's AVColorTransferCharacteristic.
_NITS = {16: _pq_nits, 18: _hlg_nits}


class ToneMap(NamedTuple):
    """Tables for each 16-bit level, and the change of primaries between them."""

    to_light: NDArray[np.uint16]
    primaries: NDArray[np.float64]
    to_display: NDArray[np.uint8]

    def apply(self, signal: NDArray[Any]) -> NDArray[Any]:
        """From 16-bit to 8-bit BGR, each (height, width, 3)."""
        return cv2.LUT(cv2.transform(cv2.LUT(signal, self.to_light), self.primaries), self.to_display)


@cache
def tone_map(transfer: int, primaries: int) -> ToneMap | None:
    """For a picture with these tags of FFmpeg's; None unless it is HDR."""
    if transfer not in _NITS:
        return None
    levels = np.linspace(0, 1, TOP + 1)
    light = _NITS[transfer](levels) / HDR_WHITE_NITS
    # Light up to the knee stays as it is. The rest is squeezed into what remains below white.
    above = light > HDR_KNEE
    light[above] = 1 - (1 - HDR_KNEE) ** 2 / (light[above] + 1 - 2 * HDR_KNEE)
    return ToneMap(
        np.rint(TOP * light).astype(np.uint16),
        np.eye(3) if primaries == _BT709_PRIMARIES else _BT2020_TO_BT709,
        np.rint(255 * levels ** (1 / 2.4)).astype(np.uint8),
    )
