import cv2
import numpy as np
import pytest

from sample.clips import backdrop
from sample.portraits import eileen, grace
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.settings import live
from streamproc.vision.fixtures import Fixtures
from streamproc.vision.track import Track, Waypoint

FACE = Box(36, 22, 48, 62)
NOISE = np.random.default_rng(0).normal(0, 1, (11, 110, 110, 1))


def wall(portrait=grace, shift=0.0):
    head = cv2.resize(portrait().head, (110, 110), interpolation=cv2.INTER_AREA)
    return cv2.warpAffine(head, np.array([[1, 0, shift], [0, 1, 0]], float), (110, 110))


def frame(picture, time=0.0, noise=4):
    return Frame.of(np.clip(picture + noise * NOISE[int(time) % 11], 0, 255).astype(np.uint8), time)


def learnt_at(picture_at, seconds, is_found=lambda time: True, path=(), fixtures=None):
    """When the face became a fixture, if it did."""
    fixtures = fixtures or Fixtures()
    for time in range(seconds):
        now = frame(picture_at(time), time)
        if fixtures.include(FACE, now):
            return time
        fixtures.learn(now, [(FACE, path)] if is_found(time) else [])
    return None


@pytest.fixture(scope="module")
def knows_poster():
    fixtures = Fixtures()
    assert learnt_at(lambda _: wall(), 70, fixtures=fixtures) == 61
    return fixtures


def shaded(picture, columns, light):
    return picture * np.where(np.arange(110) < columns, light, 1)[:, None]


def test_a_poster_is_learnt_though_the_detector_finds_it_only_now_and_then():
    assert learnt_at(lambda _: wall(), 70, is_found=lambda time: time % 20 == 0) == 61


def test_a_poster_is_learnt_from_the_moments_when_the_light_is_on():
    assert learnt_at(lambda time: wall() * (time % 60 < 20), 200, is_found=lambda time: time % 60 < 20) == 181


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        (lambda: wall() * 0.2, True),
        (lambda: wall() * 1.7, True),
        (lambda: cv2.GaussianBlur(wall()[:, :, [2, 2, 2]], (0, 0), 1), True),
        (lambda: shaded(wall(), 60, 0.4), True),
        (lambda: shaded(wall(), 55, 0), True),
        (lambda: wall(eileen), False),
        (lambda: wall(shift=5), False),
        (lambda: backdrop(0, (110, 110)), False),
    ],
    ids=["dusk", "glare", "infrared", "shadow", "half hidden", "another face", "her own face", "taken down"],
)
def test_only_its_own_picture_is_a_fixture_in_any_light(knows_poster, picture, expected):
    assert knows_poster.include(FACE, frame(picture())) == expected


def test_a_small_face_before_a_large_poster_is_not_it(knows_poster):
    assert not knows_poster.include(FACE.scaled(0.5).shifted(12, 0), frame(wall()))


@pytest.mark.parametrize(("size", "explained"), [(1, True), (3, False)])
def test_a_brief_track_is_put_down_to_a_poster_only_if_it_is_no_larger(knows_poster, size, explained):
    path = [Waypoint(time, FACE.scaled(size)) for time in (0, 1)]
    assert knows_poster.may_explain(Track(0, 1, path, [], None)) == explained


def test_another_size_of_picture_is_another_view(knows_poster):
    assert not knows_poster.include(FACE, Frame.of(wall()[:20, :20]))


def test_someone_who_shifts_by_a_fiftieth_of_their_face_now_and_then_never_becomes_one():
    poses = [wall(shift=shift) for shift in (0, 1, 2, 1, 0, -1)]
    assert learnt_at(lambda time: poses[time // 45 % 6], 1800) is None


def test_nor_does_someone_who_only_tilts_their_head():
    poses = [cv2.warpAffine(wall(), cv2.getRotationMatrix2D(FACE.centre, tilt, 1), (110, 110)) for tilt in (0, 3, -3)]
    assert learnt_at(lambda time: poses[time % 3], 400) is None


def test_a_face_that_came_from_elsewhere_must_keep_still_for_longest(monkeypatch):
    monkeypatch.setattr(live, "FIXTURE_AFTER_S", (60, 300))
    assert learnt_at(lambda _: wall(), 400, path=[Waypoint(0, FACE.shifted(200, 0))]) == 301
