from dataclasses import replace

import cv2
import numpy as np
import pytest

from streamproc.media.frame import Frame
from streamproc.vision.crop import similarity
from streamproc.vision.still import crops_in
from tests.support import both


@pytest.fixture(scope="module")
def described(search, sface):
    return lambda image: [replace(crop, descriptor=sface(crop)) for crop in crops_in(Frame.of(image), search)]


@pytest.mark.parametrize("degrees", [30, 45, -45, 90, 180, 270])
def test_turned_faces_are_the_same_faces_in_the_turned_places(described, degrees):
    picture = cv2.copyMakeBorder(both(), 210, 210, 0, 0, cv2.BORDER_REPLICATE)
    turn = cv2.getRotationMatrix2D((480, 480), degrees, 1)
    upright, turned = described(picture), described(cv2.warpAffine(picture, turn, (960, 960)))
    assert len(upright) == len(turned) == 2
    for crop in upright:
        same = max(turned, key=lambda other: similarity(other, [crop]))
        assert similarity(same, [crop]) > 0.8
        assert same.face.box.centre == pytest.approx(turn @ (*crop.face.box.centre, 1), abs=15)
        assert same.yaw == pytest.approx(crop.yaw, abs=15)


def test_small_faces_in_a_sideways_scan_are_found(described):
    picture = cv2.copyMakeBorder(both(eileen_height=0.15), 300, 300, 400, 400, cv2.BORDER_REPLICATE)
    assert len(described(np.ascontiguousarray(np.rot90(picture)))) == len(described(picture)) == 2
