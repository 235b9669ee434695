import numpy as np

from streamproc.recognition.features import fplbp
from tests.recognition.features import literal


def test_fplbp_is_the_histograms_of_the_four_patch_codes(portraits, small_face):
    expected = literal.histograms(literal.fplbp_codes(small_face), 16, 10)
    assert np.abs(fplbp.describe(portraits[0]) - expected).sum() < 2.1 / 100
