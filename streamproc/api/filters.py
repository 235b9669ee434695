"""Picking sources by what the user calls them."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from streamproc.media.patterns import PathPatterns
from streamproc.names import name_key


def source_matcher(pattern: str) -> Callable[[Path], bool]:
    """Whether a file, or a folder above it, matches the pattern; or its name, or a camera's, has it as a word."""
    patterns, word = PathPatterns([pattern]), re.compile(rf"(?<![^\W_]){re.escape(name_key(pattern))}(?![^\W_])")

    @cache
    def is_inside(folder: Path) -> bool:
        return any(patterns.match(str(above)) for above in (folder, *folder.parents))

    def wanted(source: Path) -> bool:
        return bool(word.search(name_key(source.stem))) or patterns.match(str(source)) or is_inside(source.parent)

    return wanted
