import numpy as np
import pytest

from streamproc.recognition.features import gabor, lgbp
from tests.recognition.features import literal


@pytest.mark.parametrize("wavelet", [0, 13, 39])
def test_lgbp_is_the_lbp_histograms_of_each_gabor_magnitude(portraits, small_face, wavelet):
    expected = literal.histograms(literal.lbp_bins(gabor.magnitudes(small_face)[wavelet]), 59, 20)
    assert np.abs(lgbp.describe(portraits[0]).reshape(40, -1)[wavelet] - expected).sum() < 4.1 / 400
