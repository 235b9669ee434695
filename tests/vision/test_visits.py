from streamproc import settings
from streamproc.geometry import Box
from streamproc.vision.track import TrackChange, Waypoint, box_at, thinned
from streamproc.vision.visits import Visits
from tests.pipeline.live.fakes import crop, track


def change(key, start, end, ended=True, person=0, **looks):
    return TrackChange(key, track(start, end, [crop(end, person, **looks)]), f"frame at {end}", ended)


def test_the_same_face_within_the_gap_is_one_visit_and_keeps_its_best_frame_and_each_view():
    visits = Visits(gap=5)
    for number, yaw in enumerate([-85, -60, -30, 0, 5, 30, 60, 85]):
        visits.take(change(f"{number}", 4 * number, 4 * number + 1, yaw=yaw, quality=0.7 - abs(yaw) / 500))
    visits.take(change("other", 30, 31, person=1))
    visits.take(change("too late", 35, 36))
    assert visits.close(33) == []
    (first,) = visits.close(34.5)
    assert (first.track.start, first.track.end, first.frame) == (0, 29, "frame at 13")
    assert [crop.yaw for crop in first.track.crops] == [-85, -60, -30, 0, 30, 60, 85]
    assert [visit.key for visit in visits.open] == ["other", "too late"]


def test_two_faces_at_once_are_two_visits_and_a_late_likeness_joins_two():
    visits = Visits(gap=5)
    for step in (change("a", 0, 3), change("twin", 1, 2), change("b", 4, 4, False, person=1, quality=0.2)):
        visits.take(step)
    assert len(visits.open) == 3
    visits.take(change("b", 4, 5))
    assert [(visit.key, visit.absorbed) for visit in visits.open] == [("a", ["b"]), ("twin", [])]


def test_a_look_alike_who_comes_next_is_another_visit():
    visits, alike = Visits(gap=5), change("alike", 4, 5)
    alike.track.crops[0].descriptor[1] = 14
    for step in (change("a", 0, 3), alike):
        visits.take(step)
    assert len(visits.open) == 2


def test_someone_who_sits_for_hours_is_told_of_rarely():
    visits, told = Visits(gap=5), 0
    for time in range(0, 3 * 3600, 4):
        visits.take(change("sitter", 0, time, ended=False))
        (visit,) = visits.open
        if visit.due is not None and visit.due <= time:
            visit.due, visit.told, told = None, time, told + 1
    assert told < 130


def test_a_long_path_is_bounded_and_still_covers_the_face():
    path = [Waypoint(n, Box(n % 50 * 20, 0, 30, 30)) for n in range(settings.MOST_WAYPOINTS + 2)]
    kept = thinned(path)
    assert len(kept) < 0.6 * len(path)
    assert all(box_at(kept, time).cover(box) == 1 for time, box in path)
