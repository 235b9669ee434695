"""The uncertain matches, for the user to confirm or reject."""

from streamproc.grouping_types import Match
from streamproc.library.database import Database
from streamproc.periods import local
from streamproc.settings import grouping as settings


def matches(db: Database, person: int | None, limit: int, offset: int) -> list[Match]:
    """The nearest to their threshold first. A confirmed track is certain, and a rejected one has another candidate."""
    rows = db.execute(
        """SELECT tracks.id, name, status = 'named', score,
            (SELECT time FROM origins WHERE source_id = tracks.source_id) + start
        FROM tracks INDEXED BY tracks_by_certainty CROSS JOIN people ON people.id = person_id
        LEFT JOIN groups ON groups.id = group_id
        WHERE certainty <= :below AND (status != 'named' OR certainty <= :above) AND coalesce(person_id = :person, TRUE)
        AND (:person OR NOT people.hidden) AND NOT coalesce(groups.hidden, FALSE)
        ORDER BY certainty, tracks.id LIMIT :limit OFFSET :offset""",
        {
            "below": settings.REVIEW_BELOW,
            "above": settings.REVIEW_ABOVE,
            "person": person,
            "limit": limit,
            "offset": offset,
        },
    )
    return [
        Match(track, name, bool(named), score, local(date), db.frame_path(track))
        for track, name, named, score, date in rows
    ]
