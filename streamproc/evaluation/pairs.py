"""Lists of pairs for verification: LFW's pairs.txt, or a table of two files and whether they show one person."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from streamproc.errors import UsageError
from streamproc.evaluation.sheets import Row, read_rows, split_header
from streamproc.settings.evaluation import VERIFICATION_FOLDS

_SAME_TITLES = "same", "issame", "sameperson", "match", "label"
_ANSWERS = dict.fromkeys("1 true yes y same".split(), True) | dict.fromkeys("0 false no n different".split(), False)
_NO_VALUE = re.compile(r"|nan|-?inf|n/?a|null|#\D\S*")
"""As spreadsheets and data frames write a gap or an error."""


class Pair(NamedTuple):
    first: Path
    second: Path
    same: bool
    fold: str


def read_pairs(file: Path, images: Path) -> list[Pair]:
    """Pairs of both kinds, in two folds or more. A list that states no folds is dealt into them."""
    rows = read_rows(file)
    is_table = any(row.photo_columns for row in rows)
    pairs = list(_table(rows, images) if is_table else _lfw(rows, images))
    same = sum(pair.same for pair in pairs)
    if (fewest := min(same, len(pairs) - same)) < 2:
        raise UsageError(
            f"{file} has {same} pair(s) of one person and {len(pairs) - same} of two. List at least two of each kind."
        )
    if len({pair.fold for pair in pairs}) > 1:
        return pairs
    return list(_dealt(pairs, min(fewest, VERIFICATION_FOLDS)))


def _dealt(pairs: list[Pair], folds: int) -> Iterator[Pair]:
    """Each kind in turn, so that every fold has both."""
    dealt: Counter[bool] = Counter()
    for pair in pairs:
        yield pair._replace(fold=str(dealt[pair.same] % folds + 1))
        dealt[pair.same] += 1


def _table(rows: list[Row], images: Path) -> Iterator[Pair]:
    header, body = split_header(rows, _SAME_TITLES)
    if len(photos := body[0].photo_columns) != 2:
        raise body[0].error(f"it names {len(photos)} photo(s). Write each pair like a.jpg,b.jpg,1")
    if header is None and (photos != [0, 1] or any(body[0].cells[3:])):
        raise body[0].error("no header above it has a column 'same'. Add one, like fold,first,second,same")
    same_column, fold_column = (header.column(_SAME_TITLES) or 0, header.column(["fold"])) if header else (2, None)
    for row in body:
        if (same := _ANSWERS.get(_plain(row.cell(same_column)).casefold())) is None:
            raise row.error(f"{row.cell(same_column)!r} does not say whether it is the same person. Write 1 or 0")
        fold = "1" if fold_column is None else _plain(row.cell(fold_column))
        if _NO_VALUE.fullmatch(fold.casefold()):
            raise row.error("the fold is missing. Give every pair one, or remove the column")
        yield Pair(row.photo(row.cell(photos[0]), images), row.photo(row.cell(photos[1]), images), same, fold)


def _lfw(rows: list[Row], images: Path) -> Iterator[Pair]:
    """`NAME 1 4` is one person and `NAME 1 OTHER 2` two. A first line gives the folds, and half a fold's size."""
    rows = [row._replace(cells=[cell for cell in row.cells if cell]) for row in rows]
    fold_size = len(rows)
    if rows and len(rows[0].cells) <= 2 and all(map(_is_number, rows[0].cells)):
        sizes, *rows = rows
        folds, half = [1, *map(int, sizes.cells)][-2:]
        if len(rows) != folds * (fold_size := 2 * half):
            raise sizes.error(f"it promises {folds * fold_size} pairs, but {len(rows)} follow. Correct or remove it")
    for place, row in enumerate(rows):
        match row.cells:
            case [name, one, other] if _is_number(one) and _is_number(other):
                photos = (name, one), (name, other)
            case [name, one, other_name, other] if _is_number(one) and _is_number(other):
                photos = (name, one), (other_name, other)
            case _:
                raise row.error("this is not a pair. Write a.jpg,b.jpg,1 or, as LFW does, NAME 1 4 or NAME 1 OTHER 2")
        first, second = (row.photo(f"{name}/{name}_{int(number):04}.jpg", images) for name, number in photos)
        yield Pair(first, second, photos[0][0] == photos[1][0], str(place // fold_size + 1))


def _plain(cell: str) -> str:
    """One name for 1, 01, 1.0, 1,00 and 1E+00."""
    try:
        return f"{float(cell.replace(',', '.')):g}"
    except ValueError:
        return cell


def _is_number(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 10
