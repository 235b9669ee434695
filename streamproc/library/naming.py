"""Keeping the tracks' names and groups in step with who is enrolled, and with the recogniser. No source is decoded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from streamproc import settings
from streamproc.choice import Choice, Features
from streamproc.errors import TooLittleDataError
from streamproc.library import (
    corrections,
    crops,
    grouping,
    outdated,
    people,
    recurrences,
    state,
    track_faces,
    tracks,
    training,
)
from streamproc.library.database import Database
from streamproc.names import name_key
from streamproc.recognition.decision import Decision, decide_without_people
from streamproc.recognition.direct import indistinct_pairs
from streamproc.recognition.gallery import Gallery
from streamproc.recognition.recogniser import Recogniser


class Namer:
    """Call it within the transaction that changed the tracks, the samples or the corrections."""

    def __init__(self, db: Database) -> None:
        self._db, self._grouper = db, grouping.Grouper(db)
        self._basis: state.Basis | None = None
        self._gallery = Gallery(Choice(), {}, None)
        self._recogniser: Recogniser | None = None

    def name(self, track_ids: Sequence[int] = (), decided: Decision | None = None) -> None:
        """Name or group these new or changed tracks; and others, if what the names rest on has changed.

        `decided` is what the current gallery has said already of a camera's one track, which may be named again
        and again as it grows. The user's corrections outrank it.
        """
        current = state.names_are_current(self._db)
        if current and decided:
            self._record(dict.fromkeys(track_ids, decided))
        else:
            self.decide(track_ids)
        self._grouper.place(track_ids)
        if not current:
            self._grouper.place_some_waiting()

    def decide(self, track_ids: Sequence[int]) -> None:
        """As `name`, but the tracks that lose a name are left for `grouping.catch_up`."""
        db = self._db
        if not state.names_are_current(db):
            self._load()
            track_ids = sorted({*track_ids, *outdated.take(db, self._gallery)})
        elif track_ids:
            self._load()
        for start in range(0, len(track_ids), settings.NAMING_BATCH):
            batch = track_ids[start : start + settings.NAMING_BATCH]
            self._record(self._decisions(self._recogniser, batch))
        self.lend_names(track_ids)

    def lend_names(self, track_ids: Sequence[int]) -> None:
        """Only the default recogniser's scores are on the scale that this needs."""
        if track_ids and state.choice(self._db) == Choice():
            recurrences.lend_names(self._db, track_ids)

    def _load(self) -> None:
        # Another program may have enrolled someone since the last call.
        if (basis := state.basis(self._db)) != self._basis:
            self._gallery, shortfall = training.load_for_most(self._db)
            self._basis, self._recogniser = basis, self._gallery.recogniser()
            state.set_shortfall(self._db, shortfall)

    def _decisions(self, recogniser: Recogniser | None, track_ids: Sequence[int]) -> dict[int, Decision]:
        choice = self._gallery.choice
        return dict(decisions(self._db, recogniser, choice.features, track_ids, pooled=choice == Choice()))

    def _record(self, decided: dict[int, Decision]) -> None:
        db, said = self._db, corrections.verdicts(self._db, decided)
        confirmed = {track: Decision("named", v.person, 1.0, 0.0) for track, v in said.items() if v.person}
        unconfirmed = {track: decision for track, decision in decided.items() if track not in confirmed}
        again = defaultdict(list)
        for track, barred in corrections.ruled_out(db, unconfirmed, said).items():
            if decided[track].person in barred or (barred and corrections.is_tied(decided[track])):
                again[frozenset(barred)].append(track)
        for absent, track_ids in again.items():
            self._load()
            decided |= self._decisions(self._gallery.without(absent).recogniser(), track_ids)
        tracks.record(db, (decided | confirmed).items())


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
    grouping.catch_up(db)


def decisions(
    db: Database, recogniser: Recogniser | None, features: Features, track_ids: Sequence[int], pooled: bool = False
) -> Iterator[tuple[int, Decision]]:
    """What the recogniser says, before the user's corrections. `pooled` suits one that only pools crops."""
    pooled = pooled or recogniser is None
    size = settings.NAMING_BATCH if pooled or features == "sface" else settings.DESCRIBING_BATCH
    for start in range(0, len(track_ids), size):
        batch = track_ids[start : start + size]
        if described := track_faces.evidence(db, batch) if pooled else crops.of_tracks(db, batch, features):
            yield from (recogniser.decide if recogniser else decide_without_people)(described).items()


def look_alike_notes(db: Database, names: Iterable[str]) -> list[str]:
    """One for each pair of enrolled people, one of them among `names`, who are so alike that neither will be named."""
    if not (keys := set(map(name_key, names))) or not (samples := crops.of_people(db)):
        return []
    pairs = ((people.name_of(db, a), people.name_of(db, b)) for a, b in indistinct_pairs(samples))
    return [
        f"{a!r} and {b!r} look like one person, so neither may be named. If so, merge them."
        for a, b in pairs
        if keys & {name_key(a), name_key(b)}
    ]
