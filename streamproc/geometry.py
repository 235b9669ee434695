"""Rectangles in a frame's pixels."""

import math
from typing import NamedTuple


class Box(NamedTuple):
    """Left, top, width and height, in the upright frame."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: tuple[float, float], width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def size(self) -> float:
        """The side of a square of the same area, which changes little as a head turns."""
        return math.sqrt(self.area)

    def scaled(self, factor: float) -> "Box":
        """The same centre, `factor` times as wide and high."""
        return Box.around(self.centre, self.width * factor, self.height * factor)

    def square(self, factor: float) -> "Box":
        """The square with the same centre whose side is `factor` times `size`."""
        return Box.around(self.centre, self.size * factor, self.size * factor)

    def shifted(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def rounded(self) -> "Box":
        return Box(round(self.x), round(self.y), max(1, round(self.width)), max(1, round(self.height)))

    def intersection(self, other: "Box") -> "Box":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def union(self, other: "Box") -> "Box":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def iou(self, other: "Box") -> float:
        """Intersection over union."""
        shared = self.intersection(other).area
        return shared / (self.area + other.area - shared)

    def cover(self, other: "Box") -> float:
        """The share of the smaller box that lies inside the larger."""
        return self.intersection(other).area / min(self.area, other.area)

    def distance(self, other: "Box") -> float:
        """The distance between the centres, in sizes of this box."""
        return math.dist(self.centre, other.centre) / self.size
