import av
import numpy as np
import pytest

from streamproc.media.decoded import Display
from streamproc.media.frame import UPRIGHT

PQ, HLG, BT2020 = 16, 18, 9


def grey_ramp(transfer, pixels="yuv420p10le"):
    """The level that is shown for each 10-bit level of luma."""
    planes = np.full((3, 1024), 512, np.uint16)
    planes[:2] = np.arange(1024)
    picture = av.VideoFrame(1024, 2, "yuv420p10le")
    for plane, levels in zip(picture.planes, (planes[:2], planes[2, :512], planes[2, 512:]), strict=True):
        plane.update(levels.tobytes())
    picture = picture.reformat(format=pixels)
    picture.color_trc, picture.color_primaries, picture.colorspace = transfer, BT2020, BT2020
    return Display(UPRIGHT, 1.0).frame(picture, 0).image()[0, :, 1].astype(int)


# ITU-R BT.2408, table 1: a grey card, of 26 nits, is 38% in both. On an ordinary display of 203 nits it is level 108.
@pytest.mark.parametrize("transfer", [PQ, HLG])
@pytest.mark.parametrize("pixels", ["yuv420p10le", "yuv420p", "p010le"])
def test_black_stays_black_a_grey_card_grey_and_highlights_below_white(transfer, pixels):
    black, card, bright = grey_ramp(transfer, pixels)[[64, round(64 + 876 * 0.38), round(64 + 876 * 0.8)]]
    assert (black, card) == pytest.approx((0, 108), abs=3)
    assert 230 < bright < 255


@pytest.mark.parametrize("transfer", [PQ, HLG])
def test_ten_bits_leave_no_bands(transfer):
    assert set(np.diff(grey_ramp(transfer)[100:])) == {0, 1}
