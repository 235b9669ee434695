import cv2
import numpy as np
import pytest

from sample.clips import Visit, encode, frames
from sample.portraits import eileen, grace
from streamproc.media.stretches import Stretch
from streamproc.pipeline.jobs import scan
from streamproc.pipeline.tools import Tools
from tests.support import about

# Each key frame comes 2 s after the last, so these lie in, across and after the moments that a leap leaves out.
STARTS = [1.2, 5.0, 9.6, 13.9, 17.24]


def spans(models, path):
    return sorted((None, track.start, track.end) for track in scan(Tools(models), path, Stretch()).tracks)


@pytest.mark.parametrize("shake", [0, 12])
def test_no_leap_loses_a_brief_visit(models, tmp_path, shake):
    still = frames([Visit(grace().head, start, start + 0.8, height=0.3) for start in STARTS], 20)
    pictures = (np.roll(picture, round(shake * np.sin(n / 4)), axis=1) for n, picture in enumerate(still))
    path = encode(tmp_path / "a.mp4", pictures, prepare=lambda stream: stream.options.update(sc_threshold="0"))
    assert spans(models, path) == about(*((None, start, start + 0.8) for start in STARTS))


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_footage_that_lacks_its_rotation_tag_gives_the_same_times(models, tmp_path, turns):
    visits = [Visit(eileen().head, 0.4, 1.6, (0.2, 0.5), height=0.16), Visit(grace().head, 2.5, 6, (0.6, 0.5))]
    path = encode(tmp_path / "a.mp4", (np.rot90(picture, turns) for picture in frames(visits, 6)))
    assert spans(models, path) == about((None, 0.4, 1.6), (None, 2.5, 6))


def test_someone_new_in_the_place_of_someone_lost_in_the_dark_is_another_track(models, data, tmp_path):
    def head(person):
        (photo,) = (data / "pointing04" / f"Person{person}").glob(f"person{person}2??+0+0.jpg")
        return cv2.convertScaleAbs(cv2.imread(str(photo))[24:264, 72:312], alpha=0.16, beta=14)

    visits = [Visit(head(person), 3 * n, 3 * n + 2, height=0.6) for n, person in enumerate(["06", "09", "11", "13"])]
    path = encode(tmp_path / "a.mp4", frames(visits, 12))
    assert spans(models, path) == about(*((None, visit.start, visit.end) for visit in visits), within=0.3)
