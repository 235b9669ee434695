"""When a file was recorded, as Unix time. Dates without a zone are taken as local."""

import re
from collections.abc import Mapping
from datetime import datetime

# Cameras whose clock was never set write the start of their epoch: 1904, 1970, or some New Year.
_FIRST_YEAR = 1971
_NEW_YEAR = re.compile(r"^\d{4}-?01-?01[T ]00:?00:?00")
_IN_NAME = re.compile(
    r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)"
    r"(?:(?:[-_ T]| at )?(\d\d)[-_.:h]?(\d\d)[-_.:m]?(\d\d)|(?!\d))",
    re.ASCII,
)


def date_in_video(metadata: Mapping[str, str], buried: str | None = None) -> float | None:
    # Apple's tag, and what a camcorder put in its pictures, survive trimming and export, which reset `creation_time`.
    tags = {name.lower(): value for name, value in metadata.items()}
    texts = (
        tags.get("com.apple.quicktime.creationdate"),
        buried,
        *map(tags.get, ("creation_time", "date", "timecode_date")),
    )
    stated = (text for text in texts if text and not _NEW_YEAR.search(text))
    return next((date for text in stated if (date := _from_iso(text)) is not None), None)


def date_in_photo(taken: object, offset: object) -> float | None:
    """From EXIF's `2019:07:14 15:30:00` and `+02:00`, either of which may be absent or blank."""
    text = str(taken).strip("\0 ").replace(":", "-", 2)
    return _from_iso(text + str(offset).strip("\0 ")) or _from_iso(text)


def date_in_name(name: str) -> float | None:
    """From names such as `VID_20190714_153000.mp4` and `2019-07-14 picnic.mov`."""
    for match in _IN_NAME.finditer(name):
        year, _, month, day, *clock = match.groups("00")
        date = _from_iso(f"{year}-{month}-{day} {':'.join(clock)}", 1900) or _from_iso(f"{year}-{month}-{day}", 1900)
        if date is not None:
            return date
    return None


def _from_iso(text: str, first_year: int = _FIRST_YEAR) -> float | None:
    try:
        date = datetime.fromisoformat(text.strip())
        return date.timestamp() if first_year <= date.year <= datetime.now().year + 1 else None
    except (ValueError, OverflowError, OSError):
        return None
