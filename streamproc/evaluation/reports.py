"""What an evaluation gives. This module is light, as `types` is.

Rates are shares from 0 to 1, and None where there was nothing to measure. `by_yaw` is keyed by
band, such as "16-30" for degrees to either side; "unknown" has the files with no face and no true yaw.
"""

from dataclasses import dataclass, field
from pathlib import Path

from streamproc.choice import Choice
from streamproc.types import Problem


@dataclass(kw_only=True)
class Report:
    problems: list[Problem] = field(default_factory=list)
    """Files that could not be read. They count as files without a face."""
    notes: list[str] = field(default_factory=list)
    """What else bears on the figures, such as reference people who were left out."""


@dataclass
class PoseRates:
    photos: int
    no_face: int
    mean_error: float | None
    """Degrees of yaw, over the faces that were found."""
    within_15: float | None
    """The share of those whose error is 15 degrees or less."""


@dataclass
class PoseReport(Report, PoseRates):
    by_yaw: dict[str, PoseRates]


@dataclass
class IdentifyRates:
    probes: int
    """Files of people who are in the gallery."""
    strangers: int
    """Files of people who are not."""
    no_face: int
    """Of both kinds. Such a probe is a miss."""
    rank1: float | None
    """Probes whose own person scores highest, whether or not that is enough for a name."""
    named_right: float | None
    """This and the next two add up to 1."""
    named_wrong: float | None
    missed: float | None
    strangers_named: float | None


@dataclass
class WrongName:
    path: Path
    person: str
    named: str


@dataclass
class IdentifyReport(Report, IdentifyRates):
    recogniser: Choice
    people: int
    """Those in the gallery of whom a face was found."""
    cmc: list[float]
    """Item k - 1 is the share of probes whose own person is among the k highest."""
    by_yaw: dict[str, IdentifyRates]
    wrong_names: list[WrongName]
    pose: PoseReport | None = None
    """For the probes whose true yaw is known."""


@dataclass
class RocCurve:
    false_accepts: list[float]
    true_accepts: list[float]


@dataclass
class VerifyRates:
    pairs: int
    no_face: int
    """Pairs that lack a face. They are judged to show two people."""
    accuracy: float
    """Each fold is judged at the best threshold of the others."""
    auc: float | None
    eer: float | None
    true_accepts: float | None
    """When at most 1% of the pairs of two people are accepted."""
    roc: RocCurve | None


@dataclass
class VerifyReport(Report, VerifyRates):
    recogniser: Choice
    by_fold: dict[str, float]
    """The accuracy of each."""
    by_yaw: dict[str, VerifyRates]
    """By the more turned face of each pair."""


@dataclass
class Standing(IdentifyRates):
    recogniser: Choice
    cost: float
    """Misses for each file, a wrong name counting as ten. The lowest is best."""
    clearly_worse: bool
    """Than the best, by more than chance."""
    by_yaw: dict[str, IdentifyRates]


@dataclass
class Unable:
    recogniser: Choice
    reason: str


@dataclass
class CompareReport(Report):
    people: int
    files: int
    best: Choice
    """Of equals, the library's."""
    current: Choice
    """The library's."""
    conclusive: bool
    """Whether there were others, and all did clearly worse."""
    command: str | None
    """Switches to `best`; None if the library uses it already."""
    standings: list[Standing]
    """The best first."""
    unable: list[Unable]


AnyReport = IdentifyReport | VerifyReport | PoseReport | CompareReport
