"""The webhooks that their receivers have not taken yet."""

import json
import time
from collections.abc import Iterable
from typing import NamedTuple

from streamproc.events import Event
from streamproc.library.database import LISTED, Database
from streamproc.names import name_key
from streamproc.settings import connections as settings

_THEIRS = f"""person_id = ? OR visit IN (
    SELECT visit FROM deliveries WHERE person_id = ? UNION SELECT key FROM visits WHERE track_id IN {LISTED})"""


class Delivery(NamedTuple):
    id: str
    body: str
    picture: bytes | None


def add(db: Database, receiver: str, delivery: Delivery, event: Event) -> None:
    db.insert(
        "deliveries",
        **delivery._asdict(),
        receiver=receiver,
        created=time.time(),
        visit=event.visit,
        person_id=db.value("SELECT id FROM people WHERE key = ?", [name_key(event.person or "")]),
    )


def waiting(db: Database, receiver: str) -> list[str]:
    """Their ids, the oldest first."""
    query = "SELECT id FROM deliveries WHERE receiver = ? AND created >= ? ORDER BY number"
    return [id_ for (id_,) in db.execute(query, [receiver, _oldest_kept()])]


def load(db: Database, id_: str) -> Delivery | None:
    row = db.execute("SELECT id, body, picture FROM deliveries WHERE id = ?", [id_]).fetchone()
    return Delivery(*row) if row else None


def remove(db: Database, ids: Iterable[str]) -> None:
    db.execute(f"DELETE FROM deliveries WHERE id IN {LISTED}", [json.dumps(list(ids))])


def trim(db: Database, receiver: str) -> int:
    """Drop the oldest, down to the limits of age, number and size. Counts them."""
    return db.execute(
        """DELETE FROM deliveries WHERE number IN (SELECT number FROM (
            SELECT number, created, count(*) OVER newer AS place,
                sum(length(body) + ifnull(length(picture), 0)) OVER newer AS bytes
            FROM deliveries WHERE receiver = ? WINDOW newer AS (ORDER BY number DESC)
        ) WHERE created < ? OR place > ? OR bytes > ?)""",
        [receiver, _oldest_kept(), settings.OUTBOX_DELIVERIES, settings.OUTBOX_BYTES],
    ).rowcount


def drop_abandoned(db: Database) -> None:
    """Those that nobody trims, since their receiver has left the configuration."""
    db.execute("DELETE FROM deliveries WHERE created < ?", [_oldest_kept() - 2 * settings.OUTBOX_TRIM_S])


def erase(db: Database, person: int | None, tracks: Iterable[int]) -> int:
    """Remove every event of their visits, and count them. Call it while the person and the tracks are still stored.

    The other deliveries lose their pictures, in which the face may be too.
    """
    gone = db.execute(f"DELETE FROM deliveries WHERE {_THEIRS}", [person, person, json.dumps(list(tracks))]).rowcount
    db.execute("UPDATE deliveries SET picture = NULL WHERE picture IS NOT NULL")
    return gone


def _oldest_kept() -> float:
    return time.time() - settings.OUTBOX_DAYS * 86_400
