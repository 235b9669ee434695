"""Who is enrolled now. Reading the library never waits for a program that is writing to it."""

from typing import NamedTuple

from streamproc import metrics
from streamproc.library import people, state, training
from streamproc.library.database import Database
from streamproc.pipeline import jobs
from streamproc.pipeline.live.messages import Report, Verdict
from streamproc.recognition.gallery import Gallery


class Standing(NamedTuple):
    basis: str
    gallery: Gallery
    judge: jobs.Judge
    names: dict[int, str]

    def verdict(self, report: Report) -> Verdict:
        with metrics.STAGE_SECONDS.labels("recognise").time():
            return Verdict(jobs.recognise(self.judge, report.track.crops), self.basis)


def current_standing(db: Database, known: Standing | None) -> Standing:
    """`known` itself, if nothing has changed."""
    basis, names = state.label(db), people.names(db)
    # A new reference set changes no name until the user asks.
    if known and (basis == known.basis or not state.names_are_current(db)):
        return known if names == known.names else known._replace(names=names)
    gallery, _ = training.load_for_most(db)
    return Standing(basis, gallery, jobs.Judge.of(gallery), names)
