"""Keeping the tracks' names in step with who is enrolled. Nothing is decoded."""

from collections.abc import Sequence

from streamproc import settings
from streamproc.library import crops, people, tracks
from streamproc.library.database import Database
from streamproc.recognition.decision import decide_without_people
from streamproc.recognition.direct import DirectRecogniser, indistinct_pairs


def look_alikes(db: Database) -> list[tuple[str, str]]:
    """The pairs of enrolled people who are so alike that neither will be named."""
    samples = crops.of_people(db)
    return [(people.name_of(db, a), people.name_of(db, b)) for a, b in indistinct_pairs(samples)] if samples else []


class Namer:
    """Call it within the transaction that changed the tracks or the samples."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._revision = -1
        self._decide = decide_without_people

    def name(self, track_ids: Sequence[int]) -> None:
        """Decide about these tracks, whose ids ascend."""
        # Another program may have enrolled someone since the last call.
        if (revision := people.gallery_revision(self._db)) != self._revision:
            samples = crops.of_people(self._db)
            self._revision, self._decide = (
                revision,
                DirectRecogniser(samples).decide if samples else decide_without_people,
            )
        for first in range(0, len(track_ids), settings.NAMING_BATCH):
            batch = track_ids[first : first + settings.NAMING_BATCH]
            if evidence := crops.of_tracks(self._db, batch[0], batch[-1]):
                tracks.record(self._db, self._decide(evidence).items())

    def name_all(self) -> None:
        self.name(tracks.all_ids(self._db))
