"""What every method gives, whatever its features."""

from collections.abc import Mapping
from typing import Any, Protocol

from numpy.typing import NDArray

from streamproc.recognition.decision import Decision
from streamproc.recognition.evidence import Evidence
from streamproc.vision.face import Floats

Model = Mapping[str, NDArray[Any]]
"""What training gives: numeric arrays alone, so that it can be stored without pickle."""


class Recogniser(Protocol):
    def scores(self, crops: Evidence) -> Floats:
        """(owners of the crops, enrolled people), both in ascending order of id. Higher is more alike."""

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        """The open-set decision for each owner."""
