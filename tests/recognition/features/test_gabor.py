import numpy as np
import pytest

from streamproc.recognition.features import gabor
from tests.recognition.features import literal


@pytest.mark.parametrize(("scale", "orientation"), [(0, 0), (0, 7), (1, 2), (2, 5), (3, 4), (4, 1)])
def test_a_magnitude_is_that_of_a_convolution_with_the_wavelet(small_face, scale, orientation):
    expected = literal.gabor_magnitude(small_face, scale, orientation)
    assert np.abs(gabor.magnitudes(small_face)[8 * scale + orientation] - expected).max() < 1e-3 * expected.max()
