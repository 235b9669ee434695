from itertools import combinations, groupby
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from streamproc.library import appearances, selection, sources
from streamproc.library.database import open_library

_PLACE = dict.fromkeys("key_time key_x key_y key_width key_height key_yaw frame_width frame_height".split(), 1)
_NOWHERE = Path("/no such library")  # which opens as an empty one, in memory
# The track's id, and its start, length, person, status and quality; or None, which deletes it.
_VALUES = st.tuples(
    st.integers(0, 25),
    st.integers(1, 6),
    st.integers(1, 3),
    st.sampled_from(["named"] * 3 + ["unclear"]),
    st.integers(0, 9),
)
_TRANSACTIONS = st.lists(st.lists(st.tuples(st.integers(1, 14), _VALUES | st.none()), max_size=12), max_size=6)


def _set_up(db):
    sources.link(db, Path("/a.mp4"), sources.add(db, "a").id, 0, 0, 1000)
    for name in "123":
        db.insert("people", name=name, key=name)


def _change(db, track, values):
    if values is None:
        db.execute("DELETE FROM tracks WHERE id = ?", [track])
        return
    start, length, *rest = values
    columns = dict(
        zip(["start", "end", "person_id", "status", "key_quality"], [start, start + length, *rest], strict=True)
    )
    columns["score"] = track
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    if not db.execute(f"UPDATE tracks SET {changes} WHERE id = {track}", columns).rowcount:
        db.insert("tracks", id=track, source_id=1, path=b"", **columns, **_PLACE)


def _runs(seconds):
    """The ranges of these whole seconds."""
    runs = ([second for _, second in run] for _, run in groupby(enumerate(sorted(seconds)), lambda p: p[1] - p[0]))
    return [(run[0], run[-1] + 1) for run in runs]


def _in_view(db, person):
    """The seconds of their tracks, and every gap of one second."""
    rows = db.execute("SELECT start, end FROM tracks WHERE person_id = ? AND status = 'named'", [person])
    seconds = {second for start, end in rows for second in range(int(start), int(end))}
    return seconds | {second + 1 for second in seconds if second + 2 in seconds}


@given(_TRANSACTIONS)
def test_stored_appearances_follow_any_change_to_the_tracks(transactions):
    with open_library(_NOWHERE) as db:
        _set_up(db)
        for changes in transactions:
            with db.writing():
                for change in changes:
                    _change(db, *change)
            for person in (1, 2, 3):
                assert [(a.start, a.end) for a in appearances.find(db, person)] == _runs(_in_view(db, person))
            for found in appearances.find(db):
                assert found.score == max(appearances.track_ids_of(db, found))
            unnamed = {track for (track,) in db.execute("SELECT id FROM tracks WHERE status != 'named'")}
            assert {a.id for a in appearances.find(db) if not a.person} == unnamed
        for people in [*combinations((1, 2, 3), 2), (3, 1, 2)]:
            found = selection.together(db, selection.Selection(people), slice(0, 99)).items
            shared = set.intersection(*(_in_view(db, person) for person in people))
            assert [(a.start, a.end) for a in reversed(found)] == _runs(shared)


def test_a_search_by_date_follows_the_date_of_the_file():
    with open_library(_NOWHERE) as db:
        _set_up(db)
        with db.writing():
            _change(db, 1, (0, 1, 1, "named", 0))
        later = selection.Selection(first=2000)
        assert selection.page(db, later, slice(0, 1)).total == 0
        sources.link(db, Path("/a.mp4"), 1, 0, 0, 3000)
        assert selection.page(db, later, slice(0, 1)).total == 1
