"""All that the library holds of one person, as plain data."""

import json
import os
from typing import Any

from streamproc.library import history
from streamproc.library.database import Database

Record = dict[str, Any]

_SOURCE = """coalesce((SELECT min(path) FROM files WHERE files.source_id = sources.id),
    (SELECT name FROM cameras WHERE cameras.source_id = sources.id)) AS source"""


def of_person(db: Database, person: int) -> Record:
    """Everything but their samples and tracks."""
    [record] = _records(db, "SELECT name, born, hidden FROM people WHERE id = ?", person)
    corrections = f"""SELECT kind, (SELECT {_SOURCE} FROM sources WHERE fingerprint = c.fingerprint) AS source,
        start, end FROM corrections AS c WHERE person_id = ? ORDER BY id"""
    events = """SELECT kind, time, name AS camera, track_id AS track FROM events JOIN cameras USING (source_id)
        WHERE person_id = ? ORDER BY id"""
    waiting = db.execute("SELECT body FROM deliveries WHERE person_id = ? ORDER BY number", [person])
    return record | {
        "hidden": bool(record["hidden"]),
        "former_names": history.former_names(db, person),
        "corrections": _records(db, corrections, person),
        "changes": _records(db, "SELECT kind, time FROM changes WHERE person_id = ? ORDER BY id", person),
        "events": _records(db, events, person),
        "waiting_webhooks": [json.loads(body) for (body,) in waiting],
    }


def enrolments(db: Database, person: int) -> dict[int, Record]:
    return _by_id(_records(db, "SELECT id, path AS source FROM enrolments WHERE person_id = ? ORDER BY id", person))


def tracks(db: Database, person: int) -> dict[int, Record]:
    """Only those that bear the name: the others may be someone else's."""
    query = f"""SELECT tracks.id, {_SOURCE}, start, end, score, threshold
        FROM tracks JOIN sources ON sources.id = source_id WHERE person_id = ? AND status = 'named'
        ORDER BY tracks.id"""
    return _by_id(_records(db, query, person))


def _records(db: Database, query: str, person: int) -> list[Record]:
    cursor = db.execute(query, [person])
    names = [column[0] for column in cursor.description]
    rows = ((os.fsdecode(value) if isinstance(value, bytes) else value for value in row) for row in cursor)
    return [dict(zip(names, row, strict=True)) for row in rows]


def _by_id(records: list[Record]) -> dict[int, Record]:
    return {record["id"]: record for record in records}
