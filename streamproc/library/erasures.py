"""Forgetting a person, in a way that outlives re-indexing."""

import hashlib
import json
import sqlite3
from collections import defaultdict

from streamproc import settings
from streamproc.errors import LibraryError
from streamproc.library import crops, people, reference, tracks
from streamproc.library.database import Database
from streamproc.library.naming import Namer, decisions
from streamproc.names import name_key
from streamproc.recognition.direct import DirectRecogniser
from streamproc.types import ForgetReport
from streamproc.vision.redaction import Erasure, redacted

_LISTED = "(SELECT value FROM json_each(?))"


def preview(db: Database, person: int) -> ForgetReport:
    return _report(db, person, _their_tracks(db, person))


def _report(db: Database, person: int, theirs: list[int]) -> ForgetReport:
    name = people.name_of(db, person)
    named = db.value("SELECT count(*) FROM tracks WHERE person_id = ? AND status = 'named'", [person])
    sources = db.value(f"SELECT count(DISTINCT source_id) FROM tracks WHERE id IN {_LISTED}", [json.dumps(theirs)])
    crop_count = db.value(f"SELECT count(*) FROM crops WHERE track_id IN {_LISTED}", [json.dumps(theirs)])
    samples = people.sample_counts(db)[name]
    return ForgetReport(name, samples, named, len(theirs) - named, sources, samples + crop_count + len(theirs))


def forget(db: Database, name: str) -> ForgetReport:
    with db.writing():
        person = people.person_id(db, name)
        theirs = _their_tracks(db, person)
        report, forgotten = _report(db, person, theirs), db.insert("forgotten", id=None)
        for mark in _marks(db, name):
            db.insert("forgotten_marks", hash=mark, forgotten_id=forgotten)
        faces = [crop for owner, _, crop in crops.samples(db) if owner == person]
        faces += [crop for track in theirs[: settings.DESCRIBING_BATCH] for crop in crops.of_track(db, track)]
        reference.erase_likely(db, name, faces)
        by_source = defaultdict(list)
        for track, source, fingerprint, start, end, path in db.execute(
            f"""SELECT tracks.id, source_id, fingerprint, start, end, path
            FROM tracks JOIN sources ON sources.id = source_id WHERE tracks.id IN {_LISTED}""",
            [json.dumps(theirs)],
        ).fetchall():
            db.insert("erasures", forgotten_id=forgotten, fingerprint=fingerprint, start=start, end=end, path=path)
            tracks.remove(db, [track])
            # Before the commit: after it, a crash would leave no way to ask again.
            db.frame_path(track).unlink(missing_ok=True)
            by_source[source].append(Erasure(start, end, tracks.unpack_path(path)))
        for source, erased in by_source.items():
            _blank_out(db, source, erased)
        people.remove_person(db, person)
        db.discard_model()
        Namer(db).name()
    try:
        db.purge()
    except sqlite3.OperationalError as error:
        raise LibraryError(
            f"{report.name} is erased and overwritten, but the database could not be rewritten as well ({error}), "
            "so stray bytes may remain in it. It needs as much free space as it takes."
        ) from None
    return report


def is_forgotten(db: Database, name: str) -> bool:
    return bool(db.value("SELECT 1 FROM forgotten_marks WHERE hash = ?", [_hash(db, name_key(name))]))


def revoke(db: Database, name: str) -> int:
    """Undo the forgetting of someone who is enrolled again. Counts the sources that the next `index` reads anew."""
    sources = 0
    for mark in _marks(db, name) if db.value("SELECT 1 FROM forgotten") else ():
        marked = "(SELECT forgotten_id FROM forgotten_marks WHERE hash = ?)"
        sources += db.execute(
            f"""UPDATE sources SET scan_version = 0 WHERE id NOT IN (SELECT source_id FROM cameras)
            AND fingerprint IN (SELECT fingerprint FROM erasures WHERE forgotten_id IN {marked})""",
            [mark],
        ).rowcount
        db.execute(f"DELETE FROM forgotten WHERE id IN {marked}", [mark])
    return sources


def in_content(db: Database, fingerprint: str, since: float = 0.0) -> list[Erasure]:
    rows = db.execute("SELECT start, end, path FROM erasures WHERE fingerprint = ? AND end >= ?", [fingerprint, since])
    return [Erasure(start, end, tracks.unpack_path(path)) for start, end, path in rows]


def _their_tracks(db: Database, person: int) -> list[int]:
    """Those with their name, and those that the best recogniser, in use or not, would give it or nearly."""
    named = dict(db.execute("SELECT id, person_id FROM tracks WHERE status = 'named'"))
    samples = crops.of_people(db)
    best = decisions(db, samples and DirectRecogniser(samples), "sface", tracks.all_ids(db))
    likely = {
        track
        for track, (status, nearest, score, threshold) in best
        if nearest == person
        and (status == "named" or (track not in named and score >= threshold - settings.LIKELY_WITHIN))
    }
    return sorted(likely | {track for track, owner in named.items() if owner == person})


def _blank_out(db: Database, source: int, erased: list[Erasure]) -> None:
    """Remove the face from the pictures of those who were there at the same time."""
    pad = settings.REDACTION_PAD_S
    for other in {track for one in erased for track in tracks.during(db, source, one.start - pad, one.end + pad)}:
        tracks.replace_pictures(db, other, redacted(tracks.load(db, other), erased))


def _marks(db: Database, name: str) -> set[bytes]:
    """An enrolled person's name; that of their folder, which a rename leaves; and their set of files."""
    theirs = [enrolment for enrolment in people.enrolments(db) if name_key(enrolment.name) == name_key(name)]
    files = "\n".join(["files", *sorted(enrolment.fingerprint for enrolment in theirs)])
    return {_hash(db, text) for text in (name_key(name), files, *(e.folder_key for e in theirs if e.folder_key))}


def _hash(db: Database, text: str) -> bytes:
    return hashlib.sha256(db.value("SELECT salt FROM state") + text.encode()).digest()
