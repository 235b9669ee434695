"""All that a decision rests on, as plain data, so that a worker with no library decides as the library would."""

from dataclasses import dataclass

from streamproc.choice import Choice
from streamproc.recognition import methods
from streamproc.recognition.evidence import Evidence
from streamproc.recognition.recogniser import Model, Recogniser


@dataclass(frozen=True, eq=False)
class Gallery:
    choice: Choice
    model: Model
    samples: Evidence | None
    """In `choice.features`; None if nobody is enrolled."""

    def recogniser(self) -> Recogniser | None:
        return methods.recogniser(self.choice, self.model, self.samples) if self.samples else None
