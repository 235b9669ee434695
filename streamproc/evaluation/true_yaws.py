"""Where a photo's true yaw comes from: its name, as in Pointing'04, or a table."""

import re
from pathlib import Path

from streamproc.errors import UsageError
from streamproc.evaluation.sheets import Row, read_rows, split_header
from streamproc.media.discovery import is_photo

_POINTING_NAME = re.compile(r"person(?:ne)?\d{5}[+-]\d+(?P<pan>[+-]\d+)", re.IGNORECASE)
_TITLES = "yaw", "trueyaw"


def yaw_in_name(path: Path) -> float | None:
    """Pointing'04's pan has the opposite sign to our yaw."""
    match = _POINTING_NAME.fullmatch(path.stem)
    return -float(match["pan"]) if match and is_photo(path) else None


def read_yaws(file: Path, images: Path) -> dict[Path, float]:
    """From a table with a column of photos and one of yaws."""
    header, body = split_header(read_rows(file), _TITLES)
    if not body:
        raise UsageError(f"{file} names no photo. Write each line like a.jpg,-30 under the header path,yaw.")
    if not body[0].photo_columns:
        raise body[0].error("it names no photo. Write each line like a.jpg,-30")
    photo_column = body[0].photo_columns[0]
    if header is None and (photo_column or any(body[0].cells[2:])):
        raise body[0].error("no header above it has a column 'yaw'. Add one, like path,yaw")
    yaw_column = (header.column(_TITLES) or 0) if header else 1
    yaws: dict[Path, float] = {}
    for row in body:
        if any(row.cells[len(header.cells) if header else 2 :]):
            raise row.error("it has more cells than the header. Write decimals with a point")
        path, yaw = row.photo(row.cell(photo_column), images), _degrees(row, yaw_column)
        if not is_photo(path):
            raise row.error(f"{path.name} is not a photo, so it has no one yaw. Remove the line")
        if yaws.setdefault(path, yaw) != yaw:
            raise row.error(f"{path.name} has another yaw above. Remove one of the two lines")
    return yaws


def _degrees(row: Row, column: int) -> float:
    text = row.cell(column).replace("\N{MINUS SIGN}", "-").replace(",", ".").removesuffix("°").strip()
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", text) or abs(float(text)) > 90:
        raise row.error(f"{row.cell(column)!r} is not a yaw. Write degrees from -90 to 90")
    return float(text)
