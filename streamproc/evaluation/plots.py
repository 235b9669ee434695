"""Small plots as PNG bytes. They use no window and none of pyplot's global state; all text is literal."""

import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = "#0072B2", "#009E73", "#D55E00", "#CC79A7", "#E69F00", "#56B4E9", "#555555"
_DASHES, _HATCHES = ("-", "--", ":"), ("", "//", "..")
_MARKED_UP_TO_POINTS, _SMALL_UP_TO_BARS = 25, 42
_LEVEL_UP_TO_LETTERS, _LEVEL_UP_TO_BARS = 75, 22


def curves(
    lines: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    title: str,
    x_label: str,
    y_label: str,
    percent: bool = True,
    log_x: bool = False,
) -> bytes:
    """One line for each label's (x, y). With `percent`, y is a share from 0 to 1."""
    axes = _axes(title, x_label, y_label, percent)
    drawn: list[Artist] = []
    for number, (x, y) in enumerate(lines.values()):
        lap, colour = divmod(number, len(_COLOURS))
        marker = "o" if np.size(x) <= _MARKED_UP_TO_POINTS else ""
        drawn += axes.plot(x, y, color=_COLOURS[colour], ls=_DASHES[lap % len(_DASHES)], marker=marker, markersize=3)
    if log_x:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:g}")
    elif all(np.asarray(x).dtype.kind in "iu" for x, _ in lines.values()):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if percent:
        low, high = axes.get_ylim()
        axes.set_ylim(low, min(high, 1 + 0.04 * (1 - low)))
    axes.grid(axis="x", color="0.92")
    return _png(axes, drawn, list(lines))


def bars(
    groups: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    *,
    title: str,
    x_label: str = "",
    y_label: str,
    percent: bool = True,
) -> bytes:
    """In each group, a bar for each series that has a value there. With `percent`, values are from 0 to 1."""
    count = len(groups) * len(series)
    axes = _axes(title, x_label, y_label, percent, growth=max(1, count / _SMALL_UP_TO_BARS))
    width, is_crowded = 0.8 / len(series), count > _LEVEL_UP_TO_BARS
    drawn: list[Artist] = []
    for number, values in enumerate(series.values()):
        lap, colour = divmod(number, len(_COLOURS))
        places = np.arange(len(groups)) + (number + 0.5) * width - 0.4
        hatch = _HATCHES[lap % len(_HATCHES)]
        row = axes.bar(places, np.array(values, float), width, color=_COLOURS[colour], hatch=hatch)
        # The numbers tell a bar of nothing from no bar.
        labels = [_bar_label(value, percent) for value in values]
        axes.bar_label(row, labels, fontsize=6.5, padding=2, rotation=90 if is_crowded else 0)
        drawn.append(row[0])
    if sum(map(len, groups)) <= _LEVEL_UP_TO_LETTERS:
        axes.set_xticks(range(len(groups)), groups)
    else:
        axes.set_xticks(range(len(groups)), groups, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_xlim(-0.6, len(groups) - 0.4)
    axes.set_ylim(0, 1.1 if percent else None)
    return _png(axes, drawn, list(series))


def _bar_label(value: float | None, percent: bool) -> str:
    if value is None or np.isnan(value):
        return ""
    # A rare wrong name must not read as none.
    return f"{100 * value:.{int(0 < value < 0.1)}f}" if percent else f"{value:.3g}"


def _axes(title: str, x_label: str, y_label: str, percent: bool, growth: float = 1) -> Axes:
    axes = Figure(figsize=(7.2 * growth, 4.2 * growth**0.5), dpi=110, layout="constrained").subplots()
    axes.set_title(title, loc="left", fontsize=11)
    axes.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="0.92")
    if percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes


def _png(axes: Axes, drawn: list[Artist], labels: list[str]) -> bytes:
    figure = axes.figure
    assert isinstance(figure, Figure)
    if len(labels) > 1:
        columns = 4 if max(map(len, labels)) <= 18 else 2
        figure.legend(drawn, labels, loc="outside lower center", ncols=columns, frameon=False, fontsize=9)
    for text in figure.findobj(Text):
        text.set(parse_math=False, usetex=False)
    with io.BytesIO() as png, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(png, format="png", dpi="figure", metadata={"Software": None})
        return png.getvalue()
