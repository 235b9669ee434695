"""People and sources, a page at a time."""

import os
from datetime import date
from pathlib import Path

from streamproc.browsing_types import NotFoundError, Page, Profile, Source
from streamproc.library.appearances import PLACES
from streamproc.library.database import Database
from streamproc.media.discovery import is_photo
from streamproc.names import name_key
from streamproc.periods import local


def profiles(db: Database, text: str, hidden: bool, window: slice) -> Page[Profile]:
    """Those whose name holds the text, the most seen first."""
    rows = db.execute(
        """SELECT id FROM people WHERE instr(key, ?) AND (? OR NOT hidden)
        ORDER BY (SELECT count(*) FROM appearances WHERE person_id = people.id) DESC, key""",
        [name_key(text), hidden],
    ).fetchall()
    return Page([profile(db, person) for (person,) in rows[window]], len(rows))


def profile(db: Database, person: int) -> Profile:
    """A sample has its neighbours painted black, so the crop that it was copied from makes a better portrait."""
    name, count, portrait, born, hidden = db.execute(
        """SELECT name, (SELECT count(*) FROM appearances WHERE person_id = people.id), (
            SELECT coalesce(original.id, sample.id) FROM enrolments JOIN crops AS sample
            ON sample.enrolment_id = enrolments.id LEFT JOIN corrected_tracks AS copied USING (correction_id)
            LEFT JOIN crops AS original ON original.track_id = copied.track_id AND original.time = sample.time
            WHERE person_id = people.id ORDER BY sample.quality DESC, original.id IS NULL
        ), born, hidden FROM people WHERE id = ?""",
        [person],
    ).fetchone()
    return Profile(name, count, portrait, born and date.fromisoformat(born), bool(hidden))


def names(db: Database) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM people ORDER BY key")]


def count_groups(db: Database, hidden: bool, unclear: bool) -> int:
    query = "SELECT count(*) FROM groups WHERE size > 0 AND (? OR NOT hidden) AND (? OR clear)"
    return int(db.value(query, [hidden, unclear]))


def sources_named(db: Database, text: str) -> set[int]:
    """The files whose path holds the text, and the cameras whose name does."""
    wanted = name_key(text)
    return {source for source, place in db.execute(PLACES) if wanted in name_key(os.fsdecode(place))}


def sources(db: Database, text: str, window: slice) -> Page[Source]:
    """The cameras, then the files, the newest first."""
    wanted = sources_named(db, text) if text else None
    rows = db.execute(
        """SELECT source_id FROM origins WHERE gap IS NOT NULL OR source_id IN (SELECT source_id FROM files)
        ORDER BY gap IS NULL, time DESC, source_id"""
    )
    found = [id_ for (id_,) in rows if wanted is None or id_ in wanted]
    return Page([source(db, id_) for id_ in found[window]], len(found))


def source(db: Database, id_: int) -> Source:
    places = [place for (place,) in db.execute(f"SELECT path FROM ({PLACES}) WHERE source_id = ?", [id_])]
    if not places:
        raise NotFoundError(f"The library has no source {id_}.")
    path, is_camera = Path(os.fsdecode(max(places, key=os.path.exists))), isinstance(places[0], str)
    time, duration = db.execute(
        "SELECT time, duration FROM origins JOIN sources ON id = source_id WHERE id = ?", [id_]
    ).fetchone()
    seen = db.execute(
        """SELECT (SELECT name FROM people WHERE id = person_id), count(*), max(id), max(end) FROM appearances
        WHERE source_id = ? GROUP BY person_id ORDER BY person_id IS NULL, count(*) DESC""",
        [id_],
    ).fetchall()
    return Source(
        id=id_,
        kind="camera" if is_camera else "photo" if is_photo(path) else "video",
        path=path,
        recorded=None if is_camera else local(time),
        duration=0.0 if is_camera else max([duration or 0.0, *(end for *_, end in seen)]),
        people=[name for name, *_ in seen if name],
        appearances=sum(count for _, count, *_ in seen),
        cover=seen[0][2] if seen else None,
    )
