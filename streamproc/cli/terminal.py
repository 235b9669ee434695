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

    def padded(name: str, column: Sequence[object]) -> list[str]:
        cells = [_printable(str(cell)) for cell in column]
        lengths = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
        width, justify = max(lengths), str.rjust if name in right else str.ljust
        return [justify(cell, len(cell) + width - length) for cell, length in zip(cells, lengths, strict=True)]

    columns = map(padded, header, zip(header, *rows, strict=True))
    sys.stdout.writelines(f"{'  '.join(row).rstrip()}\n" for row in zip(*columns, strict=True))


def short_path(path: Path) -> str:
    """Relative to the current folder, if it lies under it."""
    return str(path).removeprefix(os.path.join(os.getcwd(), ""))


def _printable(text: str) -> str:
    """A file's name must not drive the terminal."""
    return text if text.isprintable() else _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
