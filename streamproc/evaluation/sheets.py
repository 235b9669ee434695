"""Lists of photos, as editors and spreadsheets save them."""

import csv
import io
import json
import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from streamproc.errors import UsageError, unreadable
from streamproc.media.discovery import absolute, is_media

# In order of preference: a comma may be a decimal one.
_DELIMITERS = "\t;|,"


class Row(NamedTuple):
    file: Path
    line: int
    cells: list[str]

    def error(self, cause: str) -> UsageError:
        return UsageError(f"{self.file}, line {self.line}: {cause}.")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def column(self, titles: Collection[str]) -> int | None:
        """The first that bears one of the titles, whatever its case, punctuation and unit in brackets."""
        keys = (re.sub(r"\(.*\)|\[.*\]|[\W_]", "", cell.casefold()) for cell in self.cells)
        return next((column for column, key in enumerate(keys) if key in titles), None)

    @property
    def photo_columns(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if is_media(cell)]

    def photo(self, name: str, folder: Path) -> Path:
        """The file that a cell names, which must exist."""
        if not name:
            raise self.error("a file's name is missing. Fill it in, or remove the line")
        path = folder / name.replace("\\", "/")
        # macOS and Linux keep the accents of one name in different forms.
        for form in (str(path), unicodedata.normalize("NFC", str(path)), unicodedata.normalize("NFD", str(path))):
            if os.path.isfile(form):
                return absolute(form)
        raise self.error(f"there is no file {path}. Correct the line, or the folder that its paths start from")


def read_rows(file: Path) -> list[Row]:
    """Without empty rows, comments, and the spaces around cells."""
    text = _text(file)
    lines = text.splitlines()
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    if 2 * sum(delimiter in line for line in lines) < sum(" " in line.strip() for line in lines):
        delimiter = " "
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [Row(file, reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:
        raise Row(file, reader.line_num, []).error("this is not a table. Save it as CSV") from None
    return [row for row in rows if any(row.cells) and (row.photo_columns or not row.cells[0].startswith("#"))]


def split_header(rows: list[Row], titles: Collection[str]) -> tuple[Row | None, list[Row]]:
    """The header that has one of the titles, and the rows from the first that names a photo."""
    first = next((place for place, row in enumerate(rows) if row.photo_columns), len(rows))
    for place in reversed(range(first)):
        if rows[place].column(titles) is not None:
            return rows[place], [row for row in rows[place + 1 :] if row.cells != rows[place].cells]
    return None, rows[first:]


def _text(file: Path) -> str:
    try:
        content = file.read_bytes()
        # UTF-8, 16 or 32, with a byte order mark or without.
        return content.decode(json.detect_encoding(content))
    except IsADirectoryError:
        raise UsageError(f"{file} is a folder. Name the file that holds the list.") from None
    except OSError as error:
        raise UsageError(f"Cannot use {file}: {unreadable(error)}.") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Row(file, line, []).error("this is not UTF-8 text. Save it as 'CSV UTF-8'") from None
