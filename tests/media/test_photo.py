import struct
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


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".heic", ".webp", ".tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(tmp_path, suffix, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = UPRIGHT.transpose(STORED[orientation]) if orientation in STORED else UPRIGHT
    stored.save(path := tmp_path / f"a{suffix}", exif=exif.tobytes(), **({} if suffix == ".tif" else {"quality": 95}))
    frame, problem = read_photo(path)
    assert difference(frame.image(), PICTURE) < 5
    assert problem is None


@pytest.mark.parametrize(("mode", "suffix"), [("CMYK", ".jpg"), ("L", ".jpg"), ("RGBA", ".png"), ("P", ".png")])
def test_every_mode_becomes_bgr(tmp_path, mode, suffix):
    UPRIGHT.convert(mode).save(path := tmp_path / f"a{suffix}")
    assert difference(read_photo(path)[0].image(), np.asarray(UPRIGHT.convert(mode).convert("RGB"))[:, :, ::-1]) < 4


@pytest.mark.parametrize("options", [{"subsampling": 0}, {"subsampling": 1}, {"progressive": True}, {"keep_rgb": True}])
def test_every_kind_of_jpeg_keeps_its_colours_and_an_odd_size(tmp_path, options):
    UPRIGHT.crop((0, 0, 255, 191)).save(path := tmp_path / "a.jpg", quality=95, **options)
    assert difference(read_photo(path)[0].image(), PICTURE[:191, :255]) < 3


def test_a_picture_that_a_phone_appends_is_not_the_photo(tmp_path):
    UPRIGHT.save(path := tmp_path / "a.jpg", "MPO", save_all=True, append_images=[UPRIGHT.rotate(180)], quality=95)
    assert difference(read_photo(path)[0].image(), PICTURE) < 5


@pytest.mark.parametrize(
    ("kind", "white", "suffix"), [("<u2", 65535, ".png"), (">u2", 65535, ".tif"), ("f4", 1, ".tif")]
)
def test_deep_grey_is_scaled_not_clipped(tmp_path, kind, white, suffix):
    Image.fromarray((PICTURE[:, :, 0] * (white / 255)).astype(kind)).save(path := tmp_path / f"a{suffix}")
    assert np.array_equal(read_photo(path)[0].image()[:, :, 1], PICTURE[:, :, 0])


@pytest.mark.parametrize("options", [{}, {"restart_marker_rows": 1}])
def test_a_photo_that_is_cut_off_anywhere_says_so_and_gives_its_top(tmp_path, options):
    UPRIGHT.save(path := tmp_path / "a.jpg", quality=95, **options)
    whole = path.read_bytes()
    for length in range(len(whole) * 2 // 3, len(whole) - 20, 97):
        path.write_bytes(whole[:length])
        frame, problem = read_photo(path)
        assert difference(frame.image()[:64], PICTURE[:64]) < 4
        assert "cut off" in problem


def test_a_photo_past_the_limit_is_refused(tmp_path):
    Image.new("1", (20_000, photos.MAX_PIXELS // 20_000 + 1)).save(path := tmp_path / "a.png")
    with pytest.raises(MediaError, match="150 megapixels"):
        read_photo(path)


@pytest.mark.parametrize(
    ("suffix", "header"), [(".jpg", ">HH"), (".heic", ">II"), (".avif", ">II"), (".webp", "<HH"), (".bmp", "<II")]
)
def test_the_header_alone_has_a_photo_refused(tmp_path, suffix, header):
    UPRIGHT.resize((130, 130)).save(path := tmp_path / f"a{suffix}")
    path.write_bytes(path.read_bytes().replace(struct.pack(header, 130, 130), struct.pack(header, 13_000, 13_000)))
    with pytest.raises(MediaError, match="150 megapixels"):
        read_photo(path)


def test_the_date_comes_from_exif_with_its_zone(tmp_path):
    exif = Image.Exif()
    tags = exif.get_ifd(ExifTags.IFD.Exif)
    tags[ExifTags.Base.DateTimeOriginal], tags[ExifTags.Base.OffsetTimeOriginal] = "2019:07:14 15:30:00", "+02:00"
    UPRIGHT.save(path := tmp_path / "a.jpg", exif=exif)
    assert photo_date(path) == datetime.fromisoformat("2019-07-14 13:30Z").timestamp()
