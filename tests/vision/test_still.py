from dataclasses import replace

import cv2
import pytest

from sample.clips import backdrop
from sample.portraits import eileen, grace
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.settings import photos
from streamproc.vision.crop import similarity
from streamproc.vision.still import crops_in

FACE = Box(170, 105, 190, 240)


@pytest.mark.parametrize("share", [1, 0.8], ids=["filling it", "cut by it"])
@pytest.mark.parametrize("zoom", [0.4, 6])
def test_a_tightly_cropped_face_is_found_once_and_whole(search, sface, share, zoom):
    area = FACE.scaled(share).rounded()
    photo = Frame.of(cv2.resize(grace().photo[area.y : area.bottom, area.x : area.right], None, fx=zoom, fy=zoom))
    (crop,), (usual,) = crops_in(photo, search), crops_in(Frame.of(grace().photo), search)
    assert crop.face.box.intersection(photo.box).iou(photo.box) > 0.85
    assert similarity(replace(crop, descriptor=sface(crop)), [replace(usual, descriptor=sface(usual))]) > 0.7


def test_small_faces_in_a_large_photo_lead_to_the_smaller_ones(search, monkeypatch):
    picture = backdrop(1, (4032, 3024)).copy()
    for place, side in enumerate([56, 60, 64] * 3 + [112, 116, 120], 1):
        head = cv2.resize(eileen().head, (side, side), interpolation=cv2.INTER_AREA)
        picture[200 * place : 200 * place + side, 300 * place : 300 * place + side] = head
    found = crops_in(Frame.of(picture), search)
    monkeypatch.setattr(photos, "CROWD_FACE_PX", 0)
    assert len(crops_in(Frame.of(picture), search)) < len(found) == len({crop.face.box.x // 100 for crop in found})
