"""Keeping the tracks' names in step with who is enrolled, and with the recogniser. No source is decoded."""

from collections.abc import Iterator, Sequence

from streamproc import settings
from streamproc.choice import Choice, Features
from streamproc.errors import TooLittleDataError
from streamproc.library import crops, people, state, tracks, training
from streamproc.library.database import Database
from streamproc.recognition.decision import Decision, decide_without_people
from streamproc.recognition.direct import indistinct_pairs
from streamproc.recognition.features import evidence
from streamproc.recognition.recogniser import Recogniser


class Namer:
    """Call it within the transaction that changed the tracks or the samples."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._basis: state.Basis | None = None
        self._recogniser: Recogniser | None = None

    def name(self, track_ids: Sequence[int] = (), decided: Decision | None = None) -> None:
        """Decide about these tracks, whose ids ascend; about all, if what the names rest on has changed.

        `decided` is what the current gallery has said already of a camera's one track, which may be named again
        and again as it grows.
        """
        db = self._db
        if not state.names_are_current(db):
            state.mark_names_current(db)
            track_ids = tracks.all_ids(db)
        elif not track_ids:
            return
        elif decided:
            tracks.record(db, [(track, decided) for track in track_ids])
            return
        # Another program may have enrolled someone since the last call.
        if (basis := state.basis(db)) != self._basis:
            gallery, shortfall = training.load_for_most(db)
            self._basis, self._recogniser = basis, gallery.recogniser()
            state.set_shortfall(db, shortfall)
        tracks.record(db, list(decisions(db, self._recogniser, basis.choice.features, track_ids)))


def switch(db: Database, choice: Choice) -> None:
    """Name every track with this recogniser from now on. If it cannot be trained, nothing changes."""
    with db.writing():
        if choice != state.choice(db):
            state.choose(db, choice)
            db.discard_model()
            try:
                training.load_gallery(db)
            except TooLittleDataError as error:
                raise TooLittleDataError(training.explained(db, error)) from None
        Namer(db).name()


def decisions(
    db: Database, recogniser: Recogniser | None, features: Features, track_ids: Sequence[int]
) -> Iterator[tuple[int, Decision]]:
    # Only SFace descriptors are stored: the others are larger than the crops that they come from.
    stored = features == "sface" or recogniser is None
    size = settings.NAMING_BATCH if stored else settings.DESCRIBING_BATCH
    for start in range(0, len(track_ids), size):
        batch = track_ids[start : start + size]
        if stored:
            described = crops.of_tracks(db, batch[0], batch[-1])
        else:
            described = evidence(features, crops.load(db, "track_id", "track_id BETWEEN ? AND ?", batch[0], batch[-1]))
        if described:
            yield from (recogniser.decide if recogniser else decide_without_people)(described).items()


def look_alikes(db: Database) -> list[tuple[str, str]]:
    """The pairs of enrolled people who are so alike that neither will be named."""
    samples = crops.of_people(db)
    return [(people.name_of(db, a), people.name_of(db, b)) for a, b in indistinct_pairs(samples)] if samples else []
