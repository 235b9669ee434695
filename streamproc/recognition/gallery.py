"""All that a decision rests on, as plain data, so that a worker with no library decides as the library would."""

from collections.abc import Set
from dataclasses import dataclass, replace

from streamproc.choice import Choice
from streamproc.recognition import methods, rejections
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.recogniser import Model, Recogniser


@dataclass(frozen=True, eq=False)
class Gallery:
    choice: Choice
    model: Model
    samples: Evidence | None
    """In `choice.features`; None if nobody is enrolled."""
    rejected: Evidence | None = None
    """In the same features, one row for each track that the user says is not its owner."""

    def recogniser(self) -> Recogniser | None:
        if not self.samples:
            return None
        plain = methods.recogniser(self.choice, self.model, self.samples)
        if not self.rejected:
            return plain
        return rejections.Wary(plain, self.samples, self.rejected, dismissing=self.choice.features == "sface")

    def without(self, people: Set[int]) -> "Gallery":
        """For a face that cannot be theirs. An ensemble would need training anew, so it then names nobody."""
        others = set(self.samples.owners.tolist()) - people if self.samples else set()
        if not self.samples or not others or self.choice.method == "ensemble":
            return Gallery(self.choice, {}, None)
        return replace(self, samples=rejections.crops_of(self.samples, list(others)))
