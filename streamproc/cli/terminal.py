"""Plain text for people: results on standard output, messages on standard error."""

import os
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from streamproc.types import Problem

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def say(*lines: str) -> None:
    for line in lines:
        print(_printable(line), file=sys.stderr)


def say_problems(verb: str, problems: Iterable[Problem]) -> None:
    say(*(f"{verb} {short_path(path)}: {cause}." for path, cause in problems))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], right: Collection[str] = ()) -> None:
    """Aligned columns. Rich's tables take a millisecond a row, and fold long paths."""
    from rich.cells import cell_len

    cells = [[_printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (
            gap + cell if name in right else cell + gap for name, cell, gap in zip(header, row, gaps, strict=True)
        )
        print("  ".join(padded).rstrip())


def short_path(path: Path) -> str:
    """Relative to the current folder, if it lies under it."""
    return str(path).removeprefix(os.path.join(os.getcwd(), ""))


def _printable(text: str) -> str:
    """A file's name must not drive the terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
