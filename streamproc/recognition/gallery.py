"""All that a decision rests on, as plain data, so that a worker with no library decides as the library would."""

from collections.abc import Set
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from streamproc.choice import Choice
from streamproc.recognition import methods
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.filmed import Strict
from streamproc.recognition.recogniser import Model, Recogniser
from streamproc.recognition.rejections import Wary
from streamproc.recognition.subsets import crops_where


@dataclass(frozen=True, eq=False)
class Gallery:
    choice: Choice
    model: Model
    samples: Evidence | None
    """In `choice.features`; None if nobody is enrolled."""
    rejected: Evidence | None = None
    """In the same features, one row for each track that the user says is not its owner."""
    filmed: tuple[bool, ...] = ()
    """For each sample, whether it was copied from the library's video. Empty if the recogniser takes no heed."""

    def recogniser(self) -> Recogniser | None:
        if not self.samples:
            return None
        recogniser = methods.recogniser(self.choice, self.model, self.samples)
        if any(self.filmed):
            others = self._keeping(~np.array(self.filmed)).recogniser()
            recogniser = Strict(recogniser, crops_where(self.samples, np.array(self.filmed)), others)
        if self.rejected:
            recogniser = Wary(recogniser, self.samples, self.rejected, dismissing=self.choice.features == "sface")
        return recogniser

    def without(self, people: Set[int]) -> "Gallery":
        """For a face that cannot be theirs. An ensemble would need training anew, so it then names nobody."""
        if not self.samples or self.choice.method == "ensemble":
            return Gallery(self.choice, {}, None)
        return replace(self._keeping(~np.isin(self.samples.owners, list(people))), rejected=self.rejected)

    def _keeping(self, wanted: NDArray[np.bool_]) -> "Gallery":
        samples = crops_where(self.samples, wanted) if self.samples and wanted.any() else None
        return Gallery(self.choice, self.model, samples, filmed=tuple(compress(self.filmed, wanted)))
