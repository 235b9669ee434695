"""From FFmpeg's decoded pictures to `Frame`s, without copying pixels."""

import re
from functools import cache
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from streamproc.media.container import pixel_aspect
from streamproc.media.frame import Frame, Image, Orientation
from streamproc.media.tone_mapping import TOP, tone_map

_PLANAR_YUV = re.compile(r"yuvj?4\d\dp(\d+le)?")
_PLANAR_FOR_HARDWARE = {"nv12": "yuv420p", "p010le": "yuv420p10le"}
# The shares of red and blue in luma, by FFmpeg's AVColorSpace.
_BT601, _BT709, _BT2020 = (0.299, 0.114), (0.2126, 0.0722), (0.2627, 0.0593)
_LUMA_SHARES = {1: _BT709, 5: _BT601, 6: _BT601, 9: _BT2020, 10: _BT2020}
_FULL_RANGE = 2


class Display(NamedTuple):
    """How a stream's stored pixels are meant to be shown."""

    orientation: Orientation
    pixel_aspect: float

    @classmethod
    def of(cls, stream: av.VideoStream | av.VideoCodecContext, first: av.VideoFrame) -> "Display":
        # Only one frame is asked: reading `side_data` ties a frame into a reference cycle.
        matrix = first.side_data.get("DISPLAYMATRIX")
        a, b, _, c, d = (1, 0, 0, 0, 1) if matrix is None else np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
        # The matrix shows the stored point (x, y) at (a x + c y, b x + d y).
        orientation = Orientation(True, c < 0, b < 0) if abs(b) > abs(a) else Orientation(False, a < 0, d < 0)
        return cls(orientation, pixel_aspect(stream.sample_aspect_ratio))

    def frame(self, decoded: av.VideoFrame, time: float) -> Frame:
        width, height = round(decoded.width * self.pixel_aspect), decoded.height
        if self.orientation.transpose:
            width, height = height, width
        tones = tone_map(decoded.color_trc, decoded.color_primaries)
        if planar := _PLANAR_FOR_HARDWARE.get(decoded.format.name):
            # Parting U from V costs far less than converting the whole frame.
            decoded = decoded.reformat(format=planar)
        if not _PLANAR_YUV.fullmatch(decoded.format.name):
            pixels = decoded.to_ndarray(format="bgr48le" if tones else "bgr24")
            return Frame(time, width, height, (pixels,), None, self.orientation, 8 * pixels.itemsize, tones)
        bits = decoded.format.components[0].bits
        planes = tuple(_view(plane, bits, decoded.interlaced_frame) for plane in decoded.planes)
        # Players take untagged HD for BT.709, and the rest for BT.601.
        shares = _LUMA_SHARES.get(decoded.colorspace, _BT709 if decoded.height > 576 else _BT601)
        to_bgr = _yuv_to_bgr(*shares, decoded.color_range == _FULL_RANGE, deep=tones is not None)
        return Frame(time, width, height, planes, to_bgr, self.orientation, bits, tones)


def _view(plane: "av.video.plane.VideoPlane", bits: int, interlaced: bool) -> Image:
    samples = np.frombuffer(memoryview(plane), np.uint8 if bits == 8 else np.uint16)
    rows = samples[: plane.height * plane.line_size // samples.itemsize].reshape(plane.height, -1)
    # One field alone has no comb along moving edges.
    return rows[:: 2 if interlaced else 1, : plane.width]


@cache
def _yuv_to_bgr(red: float, blue: float, full_range: bool, deep: bool) -> NDArray[np.float32]:
    green = 1 - red - blue
    u, v = 2 * (1 - blue), 2 * (1 - red)
    matrix = np.array([[1, u, 0], [1, -u * blue / green, -v * red / green], [1, 0, v]])
    if not full_range:
        matrix *= (255 / 219, 255 / 224, 255 / 224)
    black = (0 if full_range else 16, 128, 128)
    offset = -matrix @ black
    if deep:
        # At 16 bits, YUV's levels are 256 times those at 8, and BGR's end at `TOP`.
        matrix, offset = matrix * TOP / 255 / 256, offset * TOP / 255
    return np.column_stack([matrix, offset]).astype(np.float32)
