"""All that a decision rests on, as plain data, so that a worker with no library decides as the library would."""

from collections.abc import Set
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from streamproc.choice import Choice
from streamproc.recognition import methods
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.periods import Lifelong, Origin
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
    origins: tuple[Origin, ...] = ()
    """One for each sample, if the recogniser is the default: the others take all samples alike."""

    def recogniser(self) -> Recogniser | None:
        if not self.samples:
            return None
        recogniser: Recogniser
        if any(origin.year for origin in self.origins):
            recogniser = Lifelong(self.samples, self.origins)
        else:
            recogniser = methods.recogniser(self.choice, self.model, self.samples)
        if self.rejected:
            return Wary(recogniser, self.samples, self.rejected, dismissing=self.choice.features == "sface")
        return recogniser

    def without(self, people: Set[int]) -> "Gallery":
        """For a face that cannot be theirs. An ensemble would need training anew, so it then names nobody."""
        if self.samples and self.choice.method != "ensemble":
            kept = ~np.isin(self.samples.owners, list(people))
            if kept.any():
                return replace(
                    self, samples=crops_where(self.samples, kept), origins=tuple(compress(self.origins, kept))
                )
        return Gallery(self.choice, {}, None)
