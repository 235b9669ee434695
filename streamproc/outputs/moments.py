"""Choosing the moments of a highlight video: spread over the years, then over months, days and files."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

from streamproc.settings import export as settings
from streamproc.types import Appearance

Item = TypeVar("Item")
_TOUCHING_S = 1e-6


class Span(NamedTuple):
    """A range of a file, with the best appearance in it."""

    path: Path
    start: float
    end: float
    dated: datetime
    """When the file's 0:00 was recorded."""
    best: Appearance

    @classmethod
    def of_still(cls, appearance: Appearance) -> "Span":
        """A photo, or a camera's best frame."""
        path = appearance.source if appearance.camera is None else appearance.key_frame.path
        return cls(path, 0.0, settings.STILL_S, appearance.recorded, appearance)

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def recorded(self) -> datetime:
        return self.dated + timedelta(seconds=self.start)

    @property
    def merit(self) -> float:
        """The face's quality, less for a mere glimpse."""
        shown = self.best.end - self.best.start
        glimpse = min(1.0, shown / settings.SHORTEST_MOMENT_S) if shown else 1.0
        return self.best.key_frame.quality * glimpse


def padded(
    found: Iterable[Appearance], durations: Mapping[Path, float], padding: float, least: float = 0
) -> list[Span]:
    """Each appearance with `padding` at both ends, or enough to last `least`. Those that then meet are one."""
    spans = []
    dates: dict[Path, datetime] = {}
    for appearance in found:
        pad = max(padding, (least - (appearance.end - appearance.start)) / 2)
        end = max(appearance.end, min(appearance.end + pad, durations[appearance.source]))
        dated = dates.setdefault(appearance.source, appearance.recorded - timedelta(seconds=appearance.start))
        spans.append(Span(appearance.source, max(0.0, appearance.start - pad), end, dated, appearance))
    merged: list[Span] = []
    for span in _in_order(spans):
        if merged and _meet(last := merged[-1], span):
            merged[-1] = max(last, span, key=_merit)._replace(start=last.start, end=max(last.end, span.end))
        else:
            merged.append(span)
    return merged


def choose(spans: Sequence[Span], length: float) -> list[Span]:
    """Parts of the spans, in order of recording, that last `length` together; all of them if they last less."""
    years = len({span.recorded.year for span in spans})
    usual = min(settings.MOMENT_S, max(settings.SHORTEST_MOMENT_S, length / max(1, years)))
    slots: list[Span] = []
    filled = room = 0.0
    for slot in _in_turn(spans, _PERIODS, usual):
        if filled >= length or (room >= length and length / (len(slots) + 1) < settings.SHORTEST_MOMENT_S):
            break
        slots.append(slot)
        filled, room = filled + min(usual, slot.seconds), room + slot.seconds
    longest = _longest_share([slot.seconds for slot in slots], length)
    # Neighbouring slots play as one moment, without a jump.
    runs: list[tuple[Span, float]] = []
    for slot in _in_order(slots):
        seconds = min(longest, slot.seconds)
        if runs and _meet(runs[-1][0], slot):
            run, earlier = runs.pop()
            slot, seconds = run._replace(end=slot.end), earlier + seconds
        runs.append((slot, seconds))
    return [_trimmed(run, seconds) for run, seconds in runs]


_PERIODS: tuple[Callable[[Span], object], ...] = (
    lambda span: span.recorded.year,
    lambda span: span.recorded.month,
    lambda span: span.recorded.day,
    lambda span: span.path,
)


def _in_turn(spans: Sequence[Span], periods: Sequence[Callable[[Span], object]], usual: float) -> Iterator[Span]:
    """Every slot of the spans. Each period gives one before any gives a second, however much it holds."""
    if not periods:
        yield from _spread([slot for span in spans for slot in _slots(span, usual)], lambda slot: slot)
        return
    groups: dict[object, list[Span]] = {}
    for span in spans:
        groups.setdefault(periods[0](span), []).append(span)
    turns: deque[Iterator[Span]] = deque()
    for group in _spread(list(groups.values()), lambda group: max(group, key=_merit)):
        turns.append(_in_turn(group, periods[1:], usual))
        yield next(turns[-1])
    while turns:
        if slot := next(turn := turns.popleft(), None):
            turns.append(turn)
            yield slot


def _spread(items: list[Item], span_of: Callable[[Item], Span]) -> Iterator[Item]:
    """The best first; then always the one furthest in time from those before, weighted by merit."""
    spans = list(map(span_of, items))
    times, merits = [span.recorded.timestamp() for span in spans], list(map(_merit, spans))
    number = max(range(len(items)), key=lambda n: (merits[n], _holds_key_frame(spans[n])), default=0)
    distances = dict.fromkeys(range(len(items)), float("inf"))
    while distances:
        yield items[number]
        distances = {n: min(far, abs(times[n] - times[number])) for n, far in distances.items() if n != number}
        number = max(distances, key=lambda n: distances[n] * merits[n], default=0)


def _slots(span: Span, usual: float) -> list[Span]:
    """Equal parts, each of `usual` seconds or up to twice that."""
    count = max(1, int(span.seconds / usual))
    edges = [span.start + span.seconds * number / count for number in range(count + 1)]
    return [span._replace(start=start, end=end) for start, end in pairwise(edges)]


def _longest_share(rooms: list[float], length: float) -> float:
    """The share of `length` for each slot, given that one with less room takes just what fits."""
    for number, room in enumerate(sorted(rooms)):
        if room >= (share := length / (len(rooms) - number)):
            return share
        length -= room
    return float("inf")


def _trimmed(span: Span, seconds: float) -> Span:
    """To `seconds`, about its key frame, else its middle."""
    centre = span.best.key_frame.time if _holds_key_frame(span) else span.start + span.seconds / 2
    start = max(span.start, min(centre - seconds / 2, span.end - seconds))
    return span._replace(start=start, end=start + seconds)


def _in_order(spans: Iterable[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: (span.dated, span.path, span.start))


def _meet(first: Span, second: Span) -> bool:
    return first.path == second.path and second.start <= first.end + _TOUCHING_S


def _holds_key_frame(span: Span) -> bool:
    return span.start <= span.best.key_frame.time <= span.end


def _merit(span: Span) -> float:
    return span.merit
