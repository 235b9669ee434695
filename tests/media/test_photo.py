from datetime import datetime

import numpy as np
import pytest
from PIL import ExifTags, Image

from sample.clips import backdrop
from streamproc.errors import MediaError
from streamproc.media.photo import photo_date, read_photo
from streamproc.settings import photos
from tests.support import difference

PICTURE = backdrop(1, (256, 192))
UPRIGHT = Image.fromarray(PICTURE[:, :, ::-1])
T = Image.Transpose
# What a camera does to the upright picture when it writes each orientation.
STORED = {
    2: T.FLIP_LEFT_RIGHT,
    3: T.ROTATE_180,
    4: T.FLIP_TOP_BOTTOM,
    5: T.TRANSPOSE,
    6: T.ROTATE_90,
    7: T.TRANSVERSE,
    8: T.ROTATE_270,
}


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".heic", ".webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(tmp_path, suffix, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = UPRIGHT.transpose(STORED[orientation]) if orientation in STORED else UPRIGHT
    stored.save(path := tmp_path / f"a{suffix}", exif=exif.tobytes(), quality=95)
    frame, problem = read_photo(path)
    assert difference(frame.image(), PICTURE) < 5
    assert problem is None


@pytest.mark.parametrize(("mode", "suffix"), [("CMYK", ".jpg"), ("L", ".jpg"), ("RGBA", ".png"), ("P", ".png")])
def test_every_mode_becomes_bgr(tmp_path, mode, suffix):
    UPRIGHT.convert(mode).save(path := tmp_path / f"a{suffix}")
    assert difference(read_photo(path)[0].image(), np.asarray(UPRIGHT.convert(mode).convert("RGB"))[:, :, ::-1]) < 4


def test_sixteen_bit_grey_is_scaled_not_clipped(tmp_path):
    Image.fromarray(PICTURE[:, :, 0].astype(np.uint16) * 257).save(path := tmp_path / "a.png")
    assert np.array_equal(read_photo(path)[0].image()[:, :, 1], PICTURE[:, :, 0])


def test_a_truncated_photo_gives_its_top(tmp_path):
    UPRIGHT.save(path := tmp_path / "a.jpg", quality=95)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    frame, problem = read_photo(path)
    assert difference(frame.image()[:64], PICTURE[:64]) < 4
    assert "cut off" in problem


def test_a_photo_past_the_limit_is_refused(tmp_path):
    Image.new("1", (20_000, photos.MAX_PIXELS // 20_000 + 1)).save(path := tmp_path / "a.png")
    with pytest.raises(MediaError, match="150 megapixels"):
        read_photo(path)


def test_the_date_comes_from_exif_with_its_zone(tmp_path):
    exif = Image.Exif()
    tags = exif.get_ifd(ExifTags.IFD.Exif)
    tags[ExifTags.Base.DateTimeOriginal], tags[ExifTags.Base.OffsetTimeOriginal] = "2019:07:14 15:30:00", "+02:00"
    UPRIGHT.save(path := tmp_path / "a.jpg", exif=exif)
    assert photo_date(path) == datetime.fromisoformat("2019-07-14 13:30Z").timestamp()
