import numpy as np
import pytest
from skimage.feature import local_binary_pattern

from streamproc.recognition.features import lbp
from tests.recognition.features import literal

ONE_PIXEL = 1.01 / 400


def test_lbp_is_the_papers_100_histograms_of_59_patterns(portraits, face):
    expected = literal.histograms(literal.lbp_bins(face), 59, 20)
    assert expected.shape == (5900,)
    assert np.abs(lbp.describe(portraits[0]) - expected).sum() <= 4 * ONE_PIXEL


@pytest.mark.filterwarnings("ignore:Applying `local_binary_pattern` to floating-point")
def test_lbp_equals_scikit_images_up_to_the_order_of_bins(face):
    theirs = local_binary_pattern(face, 8, 1, "nri_uniform").astype(int)
    codes = lbp.codes(face)
    their_bin = [np.bincount(theirs[codes == code]).argmax() for code in literal.UNIFORM] + [58]
    assert sorted(their_bin) == list(range(59))
    expected = literal.histograms(theirs, 59, 20).reshape(100, 59)[:, their_bin].ravel()
    # scikit-image rounds the circle's points to five decimals, which turns a rare near-tie.
    assert np.abs(lbp.histograms(face, 10) - expected).sum() <= 8 * ONE_PIXEL


@pytest.mark.parametrize("level", [0.1, 3, 177.7])
def test_a_neighbour_as_bright_as_the_centre_sets_its_bit(level):
    assert (lbp.codes(np.full((6, 9), level, np.float32))[1:-1, 1:-1] == 255).all()
