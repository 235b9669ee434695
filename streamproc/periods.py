"""Dates and times: those that limit a search, and local ones."""

import math
import re
from datetime import UTC, date, datetime, time, timedelta

from streamproc.errors import UsageError

When = str | date | datetime
_DAYS_AGO = {"today": 0, "yesterday": 1}


def period(since: When | None, until: When | None) -> tuple[float, float]:
    """The first and last moment, as Unix time. A day, month or year counts whole."""
    first = -math.inf if since is None else _span(since)[0]
    last = math.inf if until is None else _span(until)[1]
    if first > last:
        raise UsageError(f"The period begins ({since}) after it ends ({until}). Swap the two.")
    return first, last


def local(unix_time: float) -> datetime:
    return datetime.fromtimestamp(unix_time, UTC).astimezone()


def _span(when: When) -> tuple[float, float]:
    try:
        first, after = _bounds(when.isoformat() if isinstance(when, date) else when.strip())
        return first.timestamp(), after.timestamp() - (0.001 if after > first else 0)
    except (ValueError, OverflowError, OSError):
        raise UsageError(
            f"Cannot read {when!r} as a date. Write it as 2019-07-14, '2019-07-14 15:30', 2019-07, 2019, "
            "today or yesterday."
        ) from None


def _bounds(text: str) -> tuple[datetime, datetime]:
    word, _, clock = text.partition(" ")
    if word.lower() in _DAYS_AGO:
        text = f"{date.today() - timedelta(_DAYS_AGO[word.lower()])} {clock.strip()}".strip()
    # With the year first, slashes, dots and single digits are not ambiguous.
    if match := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[ T]+(\d\d?):(.+))?)?)?", text):
        year, month, day, hour, rest = match.groups()
        first = datetime(int(year), int(month or 1), int(day or 1))
        if hour:
            moment = datetime.combine(first, time.fromisoformat(f"{hour:0>2}:{rest}"))
            return moment, moment
        if day:
            return first, first + timedelta(1)
        return first, (first + timedelta(31 if month else 366)).replace(day=1)
    return _bounds(date.fromisoformat(text).isoformat())
