"""A decoded picture, whose pixels are turned upright and converted only where they are wanted."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from streamproc.geometry import Box
from streamproc.media.tone_mapping import ToneMap

Image = NDArray[Any]
"""8-bit pixels: (height, width, 3) in BGR order, or (height, width) for one channel."""


class Orientation(NamedTuple):
    """The steps from stored to upright pixels, in this order."""

    transpose: bool = False
    flip_x: bool = False
    flip_y: bool = False


UPRIGHT = Orientation()


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture of a source. Every size and box is in upright, square pixels.

    Converting a whole 1080p frame to BGR costs as much as decoding it, so a frame keeps the
    decoder's planes and converts only the regions that are asked for, after reducing them.
    """

    time: float
    width: int
    height: int
    planes: tuple[Image, ...]
    """One BGR image, or Y, U and V planes at any subsampling."""
    to_bgr: NDArray[np.float32] | None = None
    """The (3, 4) affine map from YUV to BGR: of 8 bits, or with `tones`, of 16."""
    orientation: Orientation = UPRIGHT
    bit_depth: int = 8
    tones: ToneMap | None = None
    """For HDR."""

    @classmethod
    def of(cls, image: Image, time: float = 0.0) -> "Frame":
        """Wrap an upright BGR image."""
        return cls(time, image.shape[1], image.shape[0], (image,))

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def region(self, box: Box, width: int, height: int) -> Image:
        """The pixels of `box` as a (height, width, 3) image, black outside the frame."""
        inside = box.intersection(self.box)
        x_scale, y_scale = width / box.width, height / box.height
        left, right = round((inside.x - box.x) * x_scale), round((inside.right - box.x) * x_scale)
        top, bottom = round((inside.y - box.y) * y_scale), round((inside.bottom - box.y) * y_scale)
        if right <= left or bottom <= top:
            return np.zeros((height, width, 3), np.uint8)
        depth = 16 if self.tones else 8
        parts = [self._cut(plane, inside, right - left, bottom - top, depth) for plane in self.planes]
        image = parts[0] if self.to_bgr is None else cv2.transform(cv2.merge(parts), self.to_bgr)
        if self.tones:
            image = self.tones.apply(image)
        return cv2.copyMakeBorder(image, top, height - bottom, left, width - right, cv2.BORDER_CONSTANT)

    def image(self, longest_side: int | None = None) -> Image:
        """The whole frame, reduced if it is longer than `longest_side`."""
        return self.region(self.box, *self.size_within(longest_side))

    def size_within(self, longest_side: int | None) -> tuple[int, int]:
        scale = min(1.0, longest_side / max(self.width, self.height)) if longest_side else 1.0
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))

    def grey(self, box: Box, width: int, height: int) -> Image:
        """The brightness of `box`, which must overlap the frame, as a (height, width) image."""
        image = self._cut(self.planes[0], box.intersection(self.box), width, height)
        return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)

    def _cut(self, plane: Image, box: Box, width: int, height: int, depth: int = 8) -> Image:
        transpose, flip_x, flip_y = self.orientation
        across = _span(box.x / self.width, box.right / self.width, flip_x)
        down = _span(box.y / self.height, box.bottom / self.height, flip_y)
        if transpose:
            across, down, width, height = down, across, height, width
        image = _resize(plane[_pixels(down, plane.shape[0]), _pixels(across, plane.shape[1])], width, height)
        if self.bit_depth > depth:
            image = cv2.convertScaleAbs(image, alpha=2.0 ** (depth - self.bit_depth))
        elif self.bit_depth < depth:
            image = np.left_shift(image, depth - self.bit_depth, dtype=np.uint16)
        if transpose:
            image = cv2.transpose(image)
        if flip_x:
            image = cv2.flip(image, 1)
        return cv2.flip(image, 0) if flip_y else image


def _span(start: float, end: float, flipped: bool) -> tuple[float, float]:
    return (1 - end, 1 - start) if flipped else (start, end)


def _pixels(span: tuple[float, float], length: int) -> slice:
    start = min(round(span[0] * length), length - 1)
    return slice(start, max(start + 1, round(span[1] * length)))


def _resize(image: Image, width: int, height: int) -> Image:
    # Repeated halving averages as INTER_AREA does, at a fraction of its cost for other ratios.
    # Two halvings average enough pixels to quiet noise, so a greater reduction starts with a leap.
    ratio = min(image.shape[1] / width, image.shape[0] / height)
    if ratio >= 8:
        image = cv2.resize(image, (4 * width, 4 * height))
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return cv2.resize(image, (width, height))
