"""What remains of a forgotten person, so that forgetting outlives re-indexing: hashes, and where not to look."""

import hashlib
from collections.abc import Iterable

from streamproc.library import people, tracks
from streamproc.library.company import Place
from streamproc.library.database import Database
from streamproc.names import name_key
from streamproc.vision.redaction import Erasure


def remember(db: Database, name: str, photo: str | None, places: Iterable[Place]) -> None:
    """`name` is of someone still enrolled, or empty; `photo` is a fingerprint."""
    forgotten = db.insert("forgotten", id=None)
    marks = (_marks(db, name) if name else set()) | _marks_of_files(db, [photo] if photo else [])
    db.executemany("INSERT INTO forgotten_marks VALUES (?, ?)", [(mark, forgotten) for mark in marks])
    db.executemany(
        "INSERT INTO erasures SELECT ?, fingerprint, ?, ?, ? FROM sources WHERE id = ?",
        [(forgotten, start, end, tracks.pack_path(path), source) for source, (start, end, path) in places],
    )


def is_forgotten(db: Database, name: str) -> bool:
    """Only while nobody is enrolled under it: the name may since have been given to someone else."""
    return was_forgotten(db, name) and not people.is_enrolled(db, name)


def was_forgotten(db: Database, name: str) -> bool:
    return _is_marked(db, [_hash(db, name_key(name))])


def are_of_forgotten(db: Database, fingerprints: list[str]) -> bool:
    """Whether these are the very files from which a forgotten person was learned."""
    return _is_marked(db, _marks_of_files(db, fingerprints))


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


def files_of(db: Database, name: str) -> list[people.Enrolment]:
    """The photos and clips from which a person was learned, as against the samples that were copied from tracks."""
    theirs = (enrolment for enrolment in people.enrolments(db) if name_key(enrolment.name) == name_key(name))
    return [enrolment for enrolment in theirs if not enrolment.fingerprint.startswith("correction:")]


def _is_marked(db: Database, marks: Iterable[bytes]) -> bool:
    return any(db.value("SELECT 1 FROM forgotten_marks WHERE hash = ?", [mark]) for mark in marks)


def _marks(db: Database, name: str) -> set[bytes]:
    """An enrolled person's name; that of their folder, which a rename leaves; and their set of files."""
    theirs = files_of(db, name)
    keys = {name_key(name), *(enrolment.folder_key for enrolment in theirs if enrolment.folder_key)}
    return {_hash(db, key) for key in keys} | _marks_of_files(db, [e.fingerprint for e in theirs])


def _marks_of_files(db: Database, fingerprints: list[str]) -> set[bytes]:
    return {_hash(db, "\n".join(["files", *sorted(fingerprints)]))} if fingerprints else set()


def _hash(db: Database, text: str) -> bytes:
    return hashlib.sha256(db.value("SELECT salt FROM state") + text.encode()).digest()
