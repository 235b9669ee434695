import numpy as np
import pytest

from streamproc.recognition.features.patches import four_patch_codes, three_patch_codes
from tests.recognition.features import literal


@pytest.mark.parametrize("contrast", [1, 0.02])  # The second is near the tolerance.
@pytest.mark.parametrize(
    ("ours", "slow"), [(three_patch_codes, literal.tplbp_codes), (four_patch_codes, literal.fplbp_codes)]
)
def test_patch_codes_follow_their_definitions(ours, slow, contrast):
    image = np.random.default_rng(1).normal(0, contrast, (17, 23)).astype(np.float32)
    assert ours(image).any()
    assert (ours(image) == slow(image)).all()
