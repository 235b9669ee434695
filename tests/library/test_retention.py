import time

import pytest

from streamproc.events import Retention
from streamproc.library import cameras, retention, tracks, visits
from streamproc.library.database import open_library
from streamproc.recognition.decision import Decision
from tests.pipeline.live.fakes import track

DAY, NOW = 24 * 3600, time.time()
AGES = {"named": (400, 40, 1), "unknown": (41, 29, 2)}


@pytest.fixture
def with_visits(indexed):
    with open_library(indexed.folder) as db, db.writing():
        door, grace = cameras.register(db, "door", None, 5), db.value("SELECT id FROM people WHERE name = 'Grace'")
        for kind, ages in AGES.items():
            for age in ages:
                at = NOW - age * DAY
                stored = visits.store(db, door, f"{kind}{age}", 1, track(at, at + 1, jpeg=bytes(100_000)))
                tracks.record(db, [(stored, Decision("named" if kind == "named" else "stranger", grace, 0.5, 0.4))])
    return indexed


def ages_left(library, limits=None):
    with open_library(library.folder) as db:
        if limits:
            retention.set_limits(db, limits)
        while retention.expire(db, NOW):
            pass
        assert len(list(db.frames.iterdir())) == db.value("SELECT count(*) FROM tracks")
    return [round((NOW - a.start) / DAY) for a in library.find(source="door")]


@pytest.mark.parametrize(
    ("limits", "left"),
    [
        (None, [400, 40, 29, 2, 1]),
        (Retention(None), [400, 41, 40, 29, 2, 1]),
        (Retention(7, 365), [40, 2, 1]),
        (Retention(None, None, 420_000), [400, 40, 2, 1]),
        (Retention(30, None, 210_000), [40, 1]),
    ],
)
def test_only_cameras_appearances_expire_and_the_named_only_under_a_users_limit(with_visits, limits, left):
    files, samples = [a for a in with_visits.find() if not a.camera], [p.samples for p in with_visits.people()]
    assert ages_left(with_visits, limits) == left
    assert [a for a in with_visits.find() if not a.camera] == files
    assert [p.samples for p in with_visits.people()] == samples


def test_a_name_lost_to_another_recogniser_lets_nothing_expire(with_visits):
    with open_library(with_visits.folder) as db, db.writing():
        tracks.record(db, [(track_id, Decision("unclear", None, 0, 1)) for track_id in tracks.all_ids(db)])
    assert ages_left(with_visits) == [400, 40, 29, 2, 1]


def test_a_watch_applies_the_limits_and_remembers_them(with_visits, picnic):
    with_visits.watch({"door": picnic}, config={"retention": {"unknown_days": 35, "named_days": 100}})
    with with_visits.watch({"other": picnic}, metrics="off"):
        pass
    assert [round((NOW - a.start) / DAY) for a in with_visits.find(source="door")] == [40, 29, 2, 1]


def test_a_repeated_report_neither_doubles_a_track_nor_brings_one_back(with_visits):
    with open_library(with_visits.folder) as db, db.writing():
        door, first = cameras.register(db, "door", None, 5), visits.track_of(db, "named1")
        stored = [visits.store(db, door, "named1", revision, track()) for revision in (1, 3, 2)]
        tracks.remove(db, [first])
        assert [*stored, visits.store(db, door, "named1", 4, track())] == [None, first, None, None]
