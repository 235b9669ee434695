import json

import numpy as np
import pytest

from sample.portraits import eileen, grace
from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.pipeline.jobs import networks
from streamproc.pipeline.tools import Tools
from streamproc.settings import mediapipe as numbers
from streamproc.vision.mediapipe import as_face, tiles
from streamproc.vision.mediapipe_task import Detection
from streamproc.vision.still import crops_in
from tests.support import about, run
from tests.vision.mediapipe_support import need_mediapipe

FRONTAL = np.array([(45, 64), (85, 64), (65, 91), (65, 109), (23, 68), (107, 68)], np.float32)


@pytest.fixture(scope="module")
def mediapipe_search(models):
    need_mediapipe(models)
    return networks(Tools(models, "mediapipe"))[0]


def face_of(keypoints, score=0.9):
    return as_face(Detection(Box(15, 32, 100, 100), keypoints, score))


def test_a_frontal_face_gets_five_symmetric_landmarks_in_yunets_order():
    face = face_of(FRONTAL)
    x, y = face.landmarks.T
    assert x[0] < x[2] < x[1] and x[3] < x[2] < x[4]
    assert y[0] < y[2] < y[3]
    assert [x[0] + x[1], 2 * x[2], x[3] + x[4], 2 * face.box.centre[0]] == pytest.approx([130] * 4, abs=0.01)


def test_landmarks_move_and_turn_with_the_keypoints():
    def moved(points):
        return points @ np.array([[0.8, 0.6], [-0.6, 0.8]]) + (3000, 2000)

    assert face_of(moved(FRONTAL)).landmarks == pytest.approx(moved(face_of(FRONTAL).landmarks), abs=0.01)


def test_no_face_from_a_tile_is_accepted_without_a_window():
    assert settings.PROPOSAL_SCORE < face_of(FRONTAL, 1.0).score * numbers.TILE_SCORE_SHARE < settings.NEW_FACE_SCORE


def test_the_searchs_windows_are_not_tiled():
    assert list(tiles(settings.CLOSE_WINDOW_PX, settings.CLOSE_WINDOW_PX)) == []


@pytest.mark.parametrize(("width", "height"), [(640, 360), (648, 1152), (1280, 150), (161, 161)])
def test_every_face_lies_whole_in_a_picture_that_it_fills_an_eighth_of(width, height):
    rng = np.random.default_rng(1)
    pictures = [*tiles(width, height), (0, 0, width, height)]
    for size in np.geomspace(20, min(width, height), 200):
        x, y = rng.uniform(0, 1, 2) * (width - size, height - size)
        assert any(
            left <= x <= right - size + 1e-6
            and top <= y <= bottom - size + 1e-6
            and max(right - left, bottom - top) <= 8 * size + 1e-6
            for left, top, right, bottom in pictures
        )


@pytest.mark.parametrize("portrait", [eileen, grace])
def test_a_portraits_face_is_as_yunet_sees_it(portrait, mediapipe_search, search, sface):
    photo = Frame.of(portrait().photo)
    (ours,), (theirs,) = crops_in(photo, mediapipe_search), crops_in(photo, search)
    assert ours.face.box.iou(theirs.face.box) > 0.75
    assert np.abs(ours.face.landmarks - theirs.face.landmarks).max() < 0.1 * theirs.face.box.size
    assert ours.yaw == pytest.approx(theirs.yaw, abs=12)
    a, b = sface(ours), sface(theirs)
    assert a @ b / np.linalg.norm(a) / np.linalg.norm(b) > 0.85


def test_a_scan_finds_a_face_far_too_small_for_one_pass(mediapipe_search, search):
    photo = Frame.of(eileen().photo)
    image = np.full((720, 1280, 3), 128, np.uint8)
    image[500:600, 900:1000] = photo.region(crops_in(photo, search)[0].face.box.square(2), 100, 100)
    (face,) = mediapipe_search.everywhere(Frame.of(image), settings.SCAN_PX)
    assert face.box.iou(Box.around((950, 550), 50, 50)) > 0.6


def test_index_and_find_need_no_yunet_and_print_no_log_lines(home, picnic, models, tmp_path):
    need_mediapipe(models)
    (folder := tmp_path / "models").mkdir()
    for model in models.iterdir():
        if "yunet" not in model.name:
            (folder / model.name).symlink_to(model)
    done = run("index", picnic, "--people", home / "people", "--detector", "mediapipe", "--models", folder)
    assert "INFO" not in done.stderr + done.stdout
    found = [(one["person"], one["start"], one["end"]) for one in json.loads(run("find", "--json").stdout)]
    assert found == about(("Grace", 1, 4), ("Eileen", 2.5, 6), ("Grace", 6, 8))
