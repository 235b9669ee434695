"""WebVTT subtitles that name whoever is on screen."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from itertools import pairwise

from streamproc.outputs.companions import SEAL
from streamproc.types import Appearance


def subtitles(found: Iterable[Appearance]) -> str:
    """One cue for each company of people, a name to a line: many players show only one of overlapping cues."""
    cues = (
        "\n".join([f"{_timestamp(start)} --> {_timestamp(end)}", *(escape(name, quote=False) for name in names)])
        for start, end, names in _companies(found)
    )
    return "\n\n".join(["WEBVTT", f"NOTE {SEAL}", *cues]) + "\n"


def _companies(found: Iterable[Appearance]) -> Iterator[tuple[int, int, list[str]]]:
    """From and to, in milliseconds, and who is there, in order of arrival."""
    changes: dict[int, Counter[str]] = defaultdict(Counter)
    for appearance in found:
        if appearance.person:
            start = round(appearance.start * 1000)
            changes[start][appearance.person] += 1
            changes[max(start + 1, round(appearance.end * 1000))][appearance.person] -= 1
    present: Counter[str] = Counter()
    for start, end in pairwise(sorted(changes)):
        present += changes[start]
        if present:
            yield start, end, list(present)


def _timestamp(milliseconds: int) -> str:
    minutes, milliseconds = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
