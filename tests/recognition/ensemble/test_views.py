import numpy as np
import pytest

from streamproc.errors import TooLittleDataError
from streamproc.recognition.ensemble.views import Bins, trainable
from streamproc.recognition.evidence import Evidence
from streamproc.settings.ensemble import VIEWS

WIDE = Bins(*VIEWS["wide"])


@pytest.mark.parametrize(
    ("views", "yaw", "expected"),
    [
        ("seven", -35, [-30]),
        ("seven", -14.9, [-10]),
        ("seven", -5, [0]),
        ("seven", 5, [10]),
        ("seven", 34.9, [30]),
        ("seven", 36, []),
        ("paper", 4, [0]),
        ("paper", 6, []),
        ("wide", -90, [-90]),
        ("wide", 44, [30]),
        ("wide", 90, [90]),
    ],
)
def test_a_yaw_falls_in_its_bin(views, yaw, expected):
    bins = Bins(*VIEWS[views])
    assert list(bins.only(bins.members(np.array([yaw]))[0]).centres) == expected


def test_a_view_needs_both_samples_and_reference_faces(faces):
    samples, reference = faces([1], (0, 30, 60)), faces(range(20), (-30, 0, 60), each=1)
    assert trainable(WIDE, samples, reference).centres == (0, 60)


def test_too_few_samples_say_who_needs_which_views(faces):
    people = faces([71], (0,), each=5), faces([72], (0,), each=2), faces([73], (90,), each=9)
    with pytest.raises(TooLittleDataError, match="5 samples of each person") as raised:
        trainable(WIDE, Evidence(*map(np.concatenate, zip(*people, strict=True))), faces(range(20), (-30, 0, 30)))
    assert raised.value.missing_views == {72: [-30, 30], 73: [-30, 0, 30]}
    assert "7" not in str(raised.value)


def test_a_small_reference_set_says_how_to_build_one(faces):
    with pytest.raises(TooLittleDataError, match="reference build") as raised:
        trainable(WIDE, faces([1]), faces(range(19), (0, 30), each=1))
    assert not raised.value.missing_views
