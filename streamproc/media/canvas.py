"""The size and rate of a video being written, and fitting any picture to them."""

import math
from fractions import Fraction
from statistics import mode
from typing import NamedTuple

import av
from av.filter import Graph
from av.video.reformatter import ColorRange, Colorspace

from streamproc.media.decoded import Display
from streamproc.settings.export import HIGHLIGHTS_PX, HIGHLIGHTS_RATES

_UNTAGGED = 2


class Canvas(NamedTuple):
    width: int
    height: int
    rate: Fraction

    @classmethod
    def within(cls, size: tuple[float, float], sides: tuple[int, int], rate: Fraction) -> "Canvas":
        """Of this size, or reduced until its longer and shorter side are within `sides`."""
        scale = min(1, sides[0] / max(size), sides[1] / min(size))
        return cls(_even(size[0] * scale), _even(size[1] * scale), rate)

    @classmethod
    def common(cls, sizes: list[tuple[int, int]], rates: list[Fraction], wanted: tuple[int, int] | None) -> "Canvas":
        """For mixed footage: the shape and rate that suit most of it, large enough for its largest pictures."""
        rate = Fraction(mode(map(_usual_rate, rates)) if rates else HIGHLIGHTS_RATES[0])
        if wanted:
            return cls(_even(wanted[0]), _even(wanted[1]), rate)
        upright = mode(height > width for width, height in sorted(sizes, key=lambda size: size[1] > size[0]))
        alike = sorted((size for size in sizes if (size[1] > size[0]) == upright), key=min, reverse=True)
        # Among equally common shapes, that of the largest picture.
        shape = mode(Fraction(*size).limit_denominator(16) or Fraction(*size) for size in alike)
        height = max(height for _, height in alike)
        return cls.within((float(shape * height), height), HIGHLIGHTS_PX, rate)


def _usual_rate(rate: Fraction) -> int:
    """The one at which every picture of such footage is shown about equally long."""
    ratios = {usual: max(usual / rate, rate / usual) for usual in HIGHLIGHTS_RATES}
    return min(ratios, key=lambda usual: abs(ratios[usual] / round(ratios[usual]) - 1))


def thinned(rate: Fraction, most: float) -> Fraction:
    """The rate of every frame, or every second one, or third: whichever is first within `most`."""
    return max(Fraction(1), (rate / math.ceil(rate / most)).limit_denominator(1001))


def form_of(picture: av.VideoFrame) -> tuple[object, ...]:
    """A chain of filters takes pictures of one form only."""
    return picture.width, picture.height, picture.format.name, picture.colorspace, picture.color_range


def filters(first: av.VideoFrame, *steps: str) -> Graph:
    """A chain of FFmpeg's filters, each written `name=options`, for pictures of the form of `first`."""
    graph = Graph()
    graph.threads = 1
    source = (
        f"buffer=video_size={first.width}x{first.height}:pix_fmt={first.format.name}:time_base=1/1:pixel_aspect=1/1"
        f":colorspace={first.colorspace}:range={first.color_range}"
    )
    graph.link_nodes(*(graph.add(*step.split("=", 1)) for step in (source, *steps, "buffersink"))).configure()
    return graph


class Fitter:
    """Shows pictures whole and upright in the middle of a canvas, in the colours of ordinary HD video."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._graph: Graph | None = None
        self._form: tuple[object, ...] = ()

    def fit(self, picture: av.VideoFrame, display: Display) -> av.VideoFrame:
        form = *form_of(picture), display.pixel_aspect
        if self._graph is None or self._form != form:
            self._graph, self._form = filters(picture, *self._steps(picture, display)), form
        self._graph.vpush(picture)
        return self._graph.vpull()

    def _steps(self, picture: av.VideoFrame, display: Display) -> list[str]:
        transpose, flip_x, flip_y = display.orientation
        across, down, _ = self._canvas
        room = (down, across) if transpose else (across, down)
        size = picture.width * display.pixel_aspect, picture.height
        scale = min(room[0] / size[0], room[1] / size[1])
        # Rounding must not leave a hairline of black along an edge.
        width, height = (r if r - s * scale < 4 else _even(s * scale) for r, s in zip(room, size, strict=True))
        # Without these flags, a change of colour matrix darkens the picture.
        resize = f"scale={width}:{height}:flags=bicubic+accurate_rnd+full_chroma_int"
        if picture.colorspace == _UNTAGGED:
            # As `Display` and players do.
            resize += f":in_color_matrix={Colorspace.ITU709 if picture.height > 576 else Colorspace.ITU601}"
        to_hd = f"out_color_matrix=bt709:out_range={ColorRange.MPEG}"
        turns = ["transpose=cclock_flip"] * transpose + ["hflip"] * flip_x + ["vflip"] * flip_y
        return [f"{resize}:{to_hd}", "format=yuv420p", *turns, f"pad={across}:{down}:-1:-1"]


def _even(length: float) -> int:
    """H.264's colour comes in blocks of two pixels by two."""
    return max(2, 2 * round(length / 2))
