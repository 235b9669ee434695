"""Storing what the scans found. Each call is one transaction, and may safely be repeated."""

from collections.abc import Iterable

from streamproc.library import erasures, recurrences, sources, tracks
from streamproc.library.database import Database
from streamproc.library.naming import Namer
from streamproc.library.sources import Source
from streamproc.media.stretches import Layout
from streamproc.pipeline.jobs import Scan, Survey
from streamproc.vision.redaction import is_erased, redacted


class Recorder:
    def __init__(self, db: Database) -> None:
        self._db, self._namer = db, Namer(db)

    def begin(self, source: Source, survey: Survey) -> list[int]:
        """The numbers of the stretches that remain to be scanned."""
        layout = survey.layout
        with self._db.writing():
            sources.begin_scan(self._db, source.id, survey.checksum, layout.duration, layout.recorded)
            stored = sources.stored_stretches(self._db, source.id)
        return [number for number in range(len(layout.stretches)) if number not in stored]

    def store(self, source: Source, number: int, scan: Scan) -> None:
        db = self._db
        with db.writing():
            if sources.is_being_scanned(db, source.id) and sources.add_stretch(db, source.id, number, scan.problem):
                erased = erasures.in_content(db, source.fingerprint)
                kept = (redacted(track, erased) for track in scan.tracks if not is_erased(track, erased))
                self._namer.name([tracks.add(db, source.id, track) for track in kept])

    def finish(self, source: Source, layout: Layout) -> list[str]:
        """Once all stretches are stored, join the tracks across them. Gives the problems met in them."""
        db = self._db
        with db.writing():
            stored = sources.stored_stretches(db, source.id)
            if len(stored) >= len(layout.stretches):
                # In order of time, so that the result does not depend on which scan ended first.
                for stretch in layout.stretches[1:]:
                    self._join_at(source, stretch.start or 0.0)
                sources.complete(db, source.id)
                self._namer.lend_names(tracks.during(db, source.id, 0, float("inf")))
        return [problem for problem in stored.values() if problem]

    def lend_anew(self, redated: Iterable[int]) -> None:
        """After sources have gone, been scanned again or got other dates: a lent name must not outlive its reason."""
        db = self._db
        with db.writing():
            moved = (track for source in redated for track in tracks.during(db, source, 0, float("inf")))
            self._namer.lend_names([*recurrences.borrowers(db), *moved])

    def _join_at(self, source: Source, time: float) -> None:
        db = self._db
        present = {track_id: tracks.load(db, track_id) for track_id in tracks.during(db, source.id, time, time)}
        earlier = [key for key, track in present.items() if track.start < time == track.path[-1].time]
        later = [key for key, track in present.items() if track.start == time == track.path[0].time]
        for first in earlier:
            second = next((key for key in later if present[first].is_continued_by(present[key])), None)
            if second is not None:
                later.remove(second)
                tracks.remove(db, [first, second])
                self._namer.name([tracks.add(db, source.id, present[first].joined(present[second]))])
