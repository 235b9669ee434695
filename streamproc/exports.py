"""The values that exports give."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from streamproc.types import Problem


class Moment(NamedTuple):
    """A part of a source that is in an exported video. A still runs from 0 for as long as it is shown."""

    source: Path
    start: float
    end: float
    recorded: datetime


@dataclass(slots=True)
class ExportReport:
    files: list[Path] = field(default_factory=list)
    """Those that were written, or that were there already with the same content."""
    moments: list[Moment] = field(default_factory=list)
    """What the highlight video or the clips show, in order."""
    kept: list[Problem] = field(default_factory=list)
    """Existing files that were left as they are, so that nothing was written for their source."""
    removed: list[Path] = field(default_factory=list)
    """With `update`: earlier exports, never edited, whose source has no named person any more."""
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What else the user should know, such as cameras' appearances, which have no video."""
