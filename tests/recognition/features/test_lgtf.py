import numpy as np

from streamproc.recognition.features import fplbp, gabor, lbp, lgtf
from streamproc.settings.features import LGTF_WEIGHTS
from tests.recognition.features import literal


def test_lgtf_joins_the_square_roots_of_four_descriptors(portraits, small_face):
    parts = (
        lbp.describe(portraits[0]),
        [region.mean() for magnitude in gabor.magnitudes(small_face) for region in literal.regions(magnitude, 10)],
        literal.histograms(literal.tplbp_codes(small_face), 256, 20),
        fplbp.describe(portraits[0]),
    )
    expected = [weight * np.sqrt(part / np.sum(part)) for weight, part in zip(LGTF_WEIGHTS, parts, strict=True)]
    assert np.linalg.norm(lgtf.describe(portraits[0]) - np.concatenate(expected)) < 0.01


def test_no_part_swamps_the_others(portraits):
    squares = np.square(lgtf.describe(portraits[0]) - lgtf.describe(portraits[1]))
    shares = np.add.reduceat(squares, np.cumsum([0, 5900, 4000, 6400])) / squares.sum()
    assert 0.15 < shares.min() <= shares.max() < 0.4
