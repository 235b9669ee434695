from dataclasses import replace

import cv2
import numpy as np
import pytest

from sample.clips import Visit, frames
from sample.portraits import eileen, grace
from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.vision.crop import similarity
from streamproc.vision.still import crops_in
from streamproc.vision.tracker import Tracker
from tests.support import about

RATE = 15
EILEEN, GRACE = eileen().head, grace().head


@pytest.fixture(scope="module")
def follow(search, sface):
    """Gives (who, start, end) for each track, and fails if one holds both people."""
    known = {}
    for name, portrait in (("E", eileen()), ("G", grace())):
        (crop,) = crops_in(Frame.of(portrait.photo), search)
        known[name] = replace(crop, descriptor=sface(crop))

    def follow(pictures):
        tracker, changes = Tracker(search, sface), []
        for number, picture in enumerate(pictures):
            changes += tracker.update(Frame.of(picture, number / RATE))
        changes += tracker.finish((number + 1) / RATE)
        found = []
        for track in (change.track for change in changes if change.ended):
            who = {name for name, sample in known.items() for c in track.crops if similarity(c, [sample]) > 0.6}
            assert len(who) <= 1
            assert len(track.crops) <= settings.CROPS_PER_TRACK
            found += [(name, track.start, track.end) for name in who]
        return sorted(found)

    return follow


def clip(visits, seconds, **options):
    return frames(visits, seconds, RATE, **options)


@pytest.mark.parametrize("start", [0.5, 0.7, 0.9])
def test_a_brief_visit_is_timed_to_the_frame(follow, start):
    assert follow(clip([Visit(GRACE, start, start + 0.8)], 3)) == about(("G", start, start + 0.8), within=0.08)


def test_a_fast_face_stays_one_track(follow):
    assert follow(clip([Visit(GRACE, 0, 1.5, (0.1, 0.5), (0.9, 0.5), 0.25)], 1.5)) == about(("G", 0, 1.5))


def test_a_short_loss_is_bridged_and_a_long_one_is_not(follow):
    visits = [Visit(GRACE, 0, 1), Visit(GRACE, 1.7, 3), Visit(GRACE, 5, 6)]
    assert follow(clip(visits, 6)) == about(("G", 0, 3), ("G", 5, 6))


def test_a_cut_ends_a_track_even_if_the_face_stays(follow):
    assert follow(clip([Visit(GRACE, 0, 4, height=0.3)], 4, place=lambda t: int(t >= 2))) == about(
        ("G", 0, 2), ("G", 2, 4)
    )


def test_a_pan_is_not_a_cut(follow):
    pictures = (np.roll(picture, 12 * n, axis=1) for n, picture in enumerate(clip([Visit(GRACE, 0, 2, (0.2, 0.5))], 2)))
    assert follow(pictures) == about(("G", 0, 2))


@pytest.mark.parametrize("gap", [0, 0.5])
@pytest.mark.parametrize("swap", [1.0, 2.1, 9.3])
def test_another_face_in_the_same_place_is_another_track(follow, swap, gap):
    visits = [Visit(GRACE, 0, swap), Visit(EILEEN, swap + gap, swap + gap + 0.8)]
    assert follow(clip(visits, swap + 2)) == about(("E", swap + gap, swap + gap + 0.8), ("G", 0, swap))


@pytest.mark.parametrize(("before", "after"), [(2, 2), (12, 0.8), (0.6, 3)])
@pytest.mark.parametrize("length", [0.8, 1.5, 4])
def test_a_dissolve_ends_the_track_within_it(follow, before, length, after):
    seconds = before + length + after
    pairs = zip(clip([Visit(GRACE, 0, 99)], seconds), clip([Visit(EILEEN, 0, 99)], seconds), strict=True)
    shares = np.clip((np.arange(999) / RATE - before) / length, 0, 1)
    found = follow(cv2.addWeighted(a, 1 - share, b, share, 0) for (a, b), share in zip(pairs, shares, strict=False))
    middle = pytest.approx(before + length / 2, abs=length / 2 + settings.CALM_LOOK_INTERVAL_S / 2)
    assert max(end for name, _, end in found if name == "G") == middle
    assert min(start for name, start, _ in found if name == "E") == middle


@pytest.mark.parametrize("seconds", [2, 6])
def test_crossing_faces_keep_their_own_tracks(follow, seconds):
    left, right = (0.2, 0.5), (0.8, 0.5)
    found = follow(clip([Visit(GRACE, 0, seconds, left, right), Visit(EILEEN, 0, seconds, right, left)], seconds))
    assert [span for span in found if span[0] == "E"] == about(("E", 0, seconds))
    assert 0.6 * seconds < sum(end - start for name, start, end in found if name == "G") <= seconds


def test_a_face_that_fills_the_frame_is_followed(follow):
    close_up = cv2.resize(GRACE[60:320, 70:300], (920, 1040))
    assert follow([close_up] * RATE) == about(("G", 0, 1))


def test_a_small_face_under_a_fixed_camera_is_found_at_once(follow):
    assert follow(clip([Visit(EILEEN, 1, 2, height=0.08)], 2.5, size=(1920, 1080))) == about(("E", 1, 2))


def test_an_empty_scene_has_no_tracks(follow):
    assert follow(clip([], 2, place=lambda time: int(time * 3))) == []
