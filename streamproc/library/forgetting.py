"""Erasing someone from everything in the library."""

import json
import os
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from streamproc.errors import LibraryError
from streamproc.library import backups, company, corrections, erasures, outbox, people, reference, tracks
from streamproc.library.company import Place
from streamproc.library.database import LISTED, Database
from streamproc.library.naming import Namer
from streamproc.library.subjects import Request, Subject, find
from streamproc.receipt import ForgetReport


def preview(db: Database, subject: Subject) -> ForgetReport:
    listed = [json.dumps(subject.tracks)]
    sources = f"(SELECT source_id FROM tracks WHERE id IN {LISTED})"

    def column(query: str) -> tuple[Any, ...]:
        return tuple(value for (value,) in db.execute(query, listed))

    name = "" if subject.person is None else people.name_of(db, subject.person)
    samples = people.sample_counts(db).get(name, 0)
    files = {Path(os.fsdecode(path)) for path in column(f"SELECT path FROM files WHERE source_id IN {sources}")}
    files |= {enrolment.path for enrolment in erasures.files_of(db, name)}
    return ForgetReport(
        name,
        samples,
        len(subject.certain),
        len(subject.likely),
        db.value(f"SELECT count(DISTINCT source_id) FROM {sources}", listed),
        samples + len(subject.tracks) + db.value(f"SELECT count(*) FROM crops WHERE track_id IN {LISTED}", listed),
        groups=column(
            f"""SELECT group_id FROM tracks JOIN groups ON groups.id = group_id WHERE tracks.id IN {LISTED}
            GROUP BY group_id HAVING count(*) = size ORDER BY size DESC, group_id"""
        ),
        files=tuple(sorted(files)),
        cameras=column(f"SELECT name FROM cameras WHERE source_id IN {sources} ORDER BY name"),
        backups=tuple(backups.places(db)),
        similar_people=tuple(people.name_of(db, person) for person in subject.similar_people),
        similar_groups=tuple(subject.similar_groups),
    )


def erase(db: Database, request: Request, untracked: Sequence[Place]) -> ForgetReport:
    """`untracked` are further places of the face. Follow this with `rewrite`."""
    with db.writing():
        # Under the lock, since a camera may have seen them again.
        subject = find(db, request)
        report, places = preview(db, subject), [*company.places_of(db, subject.tracks), *untracked]
        erasures.remember(db, report.name, request.fingerprint, places)
        members = people.reference_size(db)[0]
        reference.erase_likely(db, report.name, subject.faces)
        outbox.erase(db, subject.person, subject.tracks)
        corrections.erase(db, subject.tracks)
        tracks.remove(db, subject.tracks)
        if subject.person is not None:
            people.remove_person(db, subject.person)
        # Files go before the commit: after it, a crash would leave no way to ask again.
        for track in subject.tracks:
            db.frame_path(track).unlink(missing_ok=True)
        repainted = sum(company.paint_out(db, track, near) for track, near in company.around(db, places).items())
        db.execute("DELETE FROM camera_views")
        db.discard_model()
        Namer(db).name()
        return replace(report, repainted=repainted, reference_people=members - people.reference_size(db)[0])


def rewrite(db: Database) -> None:
    """Leave nothing of what was erased in the library's files. Raises `LibraryError`."""
    try:
        db.purge()
    except (sqlite3.OperationalError, OSError) as error:
        raise LibraryError(
            f"perhaps stray bytes in the database: it could not be rewritten ({error}), which takes room for a copy"
        ) from None
