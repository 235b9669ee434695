import numpy as np

from streamproc.recognition.evidence import Evidence
from streamproc.recognition.variety import most_varied
from tests.footage import ADA, BEA, FACES, like

VIEWS = [like(ADA, 0.85, other) for other in FACES[10:14]]


def chosen(faces, qualities=0.7, known=(), count=8):
    crops = Evidence(np.arange(len(faces)), 12 * np.array(faces), np.zeros(len(faces)), np.full(len(faces), qualities))
    return most_varied(crops, np.reshape(known, (-1, 128)), count)


def test_the_best_comes_first_and_repeats_are_left_out():
    assert chosen([VIEWS[0], VIEWS[0], VIEWS[1]], [0.6, 0.8, 0.5]) == [1, 2]
    assert chosen(VIEWS[:2], known=[VIEWS[0]]) == [1]
    assert len(chosen(VIEWS, count=3)) == 3


def test_a_poor_face_and_an_intruder_are_left_out():
    assert sorted(chosen([*VIEWS, BEA], [0.7, 0.7, 0.7, 0.3, 0.9])) == [0, 1, 2]
