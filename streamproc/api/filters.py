"""Narrowing a list of appearances by place and time."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from streamproc.media.patterns import PathPatterns
from streamproc.names import name_key
from streamproc.types import Appearance


def in_period(found: list[Appearance], first: float, last: float) -> list[Appearance]:
    """Those that overlap the period, given in Unix time."""
    return [a for a in found if first - (a.end - a.start) <= a.recorded.timestamp() <= last]


def in_sources(found: list[Appearance], pattern: str) -> list[Appearance]:
    return _where(found, source_matcher(pattern))


def source_matcher(pattern: str) -> Callable[[Path], bool]:
    """Whether a file, or a folder above it, matches the pattern; or its name, or a camera's, has it as a word."""
    patterns, word = PathPatterns([pattern]), re.compile(rf"(?<![^\W_]){re.escape(name_key(pattern))}(?![^\W_])")

    def wanted(source: Path) -> bool:
        return bool(word.search(name_key(source.stem))) or any(
            patterns.match(str(p)) for p in (source, *source.parents)
        )

    return wanted


def under(found: list[Appearance], roots: Sequence[Path]) -> list[Appearance]:
    prefixes = tuple(os.path.join(root, "") for root in roots)
    return _where(found, lambda source: os.path.join(source, "").startswith(prefixes))


def _where(found: list[Appearance], wanted: Callable[[Path], bool]) -> list[Appearance]:
    once = cache(wanted)
    return [appearance for appearance in found if once(appearance.source)]
