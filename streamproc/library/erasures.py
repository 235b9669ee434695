"""Forgetting a person, in a way that outlives re-indexing."""

import hashlib
from collections import defaultdict

from streamproc import settings
from streamproc.library import people, tracks
from streamproc.library.database import Database
from streamproc.library.naming import Namer
from streamproc.names import name_key
from streamproc.types import ForgetReport
from streamproc.vision.redaction import Erasure, redacted

_THEIRS = f"""person_id = :person
    AND (status = 'named' OR status = 'unclear' AND score >= threshold - {settings.LIKELY_WITHIN})"""


def preview(db: Database, person: int) -> ForgetReport:
    name, them = people.name_of(db, person), {"person": person}
    count, named, sources = db.execute(
        f"SELECT count(*), total(status = 'named'), count(DISTINCT source_id) FROM tracks WHERE {_THEIRS}", them
    ).fetchone()
    (crops,) = db.execute(
        f"SELECT count(*) FROM crops WHERE track_id IN (SELECT id FROM tracks WHERE {_THEIRS})", them
    ).fetchone()
    samples = people.sample_counts(db)[name]
    return ForgetReport(name, samples, int(named), count - int(named), sources, samples + crops + count)


def forget(db: Database, name: str) -> ForgetReport:
    with db.writing():
        person = people.person_id(db, name)
        report, name_hash = preview(db, person), _hash(db, name)
        # A people folder may still know them by the name that they had before a rename.
        aliases = {e.folder_key for e in people.enrolments(db) if e.name == report.name and e.folder_key}
        db.executemany("INSERT OR IGNORE INTO forgotten VALUES (?)", [[_hash(db, key)] for key in {name, *aliases}])
        by_source = defaultdict(list)
        for track, source, fingerprint, start, end, path in db.execute(
            f"""SELECT tracks.id, source_id, fingerprint, start, end, path
            FROM tracks JOIN sources ON sources.id = source_id WHERE {_THEIRS}""",
            {"person": person},
        ).fetchall():
            db.insert("erasures", name_hash=name_hash, fingerprint=fingerprint, start=start, end=end, path=path)
            tracks.remove(db, [track])
            by_source[source].append(Erasure(start, end, tracks.unpack_path(path)))
        for source, erased in by_source.items():
            _blank_out(db, source, erased)
        people.remove_person(db, person)
        Namer(db).name_all()
    db.purge()
    return report


def is_forgotten(db: Database, name: str) -> bool:
    return bool(db.value("SELECT 1 FROM forgotten WHERE name_hash = ?", [_hash(db, name)]))


def revoke(db: Database, name: str) -> int:
    """Allow the name again. Counts the sources that the next `index` will now read anew."""
    name_hash = _hash(db, name)
    sources = db.execute(
        """UPDATE sources SET scan_version = 0
        WHERE fingerprint IN (SELECT fingerprint FROM erasures WHERE name_hash = ?)""",
        [name_hash],
    ).rowcount
    db.execute("DELETE FROM forgotten WHERE name_hash = ?", [name_hash])
    return sources


def in_content(db: Database, fingerprint: str) -> list[Erasure]:
    rows = db.execute("SELECT start, end, path FROM erasures WHERE fingerprint = ?", [fingerprint])
    return [Erasure(start, end, tracks.unpack_path(path)) for start, end, path in rows]


def _blank_out(db: Database, source: int, erased: list[Erasure]) -> None:
    """Remove the face from the pictures of those who were there at the same time."""
    for other in {track for erasure in erased for track in tracks.during(db, source, erasure.start, erasure.end)}:
        tracks.replace_pictures(db, other, redacted(tracks.load(db, other), erased))


def _hash(db: Database, name: str) -> bytes:
    return hashlib.sha256(db.value("SELECT salt FROM state") + name_key(name).encode()).digest()
