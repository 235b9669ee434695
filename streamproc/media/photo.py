"""Photos, as sources of one frame."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
import cv2
import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageFile, UnidentifiedImageError

from streamproc.errors import MediaError, unreadable
from streamproc.media.dates import date_in_photo
from streamproc.media.decoded import Display
from streamproc.media.frame import UPRIGHT, Frame, Orientation
from streamproc.settings import photos

pillow_heif.register_heif_opener()

# A file's content picks its decoder, so the rarer ones, some of which run programs, are left out.
_FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "BMP")
_TOO_LARGE = f"it is over the limit of {photos.MAX_PIXELS // 10**6} megapixels; reduce it"
_WHITE_IN_DEEP_GREY = {"I": 65535, "F": 1}
_EXIF_ORIENTATIONS: dict[object, Orientation] = {
    2: Orientation(flip_x=True),
    3: Orientation(flip_x=True, flip_y=True),
    4: Orientation(flip_y=True),
    5: Orientation(transpose=True),
    6: Orientation(transpose=True, flip_x=True),
    7: Orientation(transpose=True, flip_x=True, flip_y=True),
    8: Orientation(transpose=True, flip_y=True),
}


def read_photo(path: Path) -> tuple[Frame, str | None]:
    """The photo, upright, and the problem if only a part of it could be read."""
    try:
        return _decode(path), None
    except MediaError:
        ImageFile.LOAD_TRUNCATED_IMAGES = True
        try:
            return _decode(path), "it is cut off or damaged"
        finally:
            ImageFile.LOAD_TRUNCATED_IMAGES = False


def photo_date(path: Path) -> float | None:
    """When the photo was taken, as Unix time, if its EXIF data says."""
    with open_photo(path) as photo:
        if photo.format == "PNG" and "exif" not in photo.info:
            return None  # Pillow would decode the whole picture, to look behind it.
        exif = photo.getexif().get_ifd(ExifTags.IFD.Exif)
        return date_in_photo(exif.get(ExifTags.Base.DateTimeOriginal), exif.get(ExifTags.Base.OffsetTimeOriginal))


@contextmanager
def open_photo(path: Path) -> Iterator[Image.Image]:
    try:
        # Pillow warns of odd metadata, and of sizes that our own limit allows.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as photo:
            if photo.width * photo.height > photos.MAX_PIXELS:
                raise MediaError(_TOO_LARGE)
            yield photo
    except Image.DecompressionBombError:
        raise MediaError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise MediaError("it is not a photo, or is damaged; copy it again from the original") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise MediaError(unreadable(error)) from None
        raise MediaError(f"it is damaged ({str(error).strip()}); copy it again from the original") from None


def exif_orientation(number: object) -> Orientation:
    return _EXIF_ORIENTATIONS.get(number, UPRIGHT)


def _decode(path: Path) -> Frame:
    with open_photo(path) as photo:
        if planes := _jpeg_planes(photo, path):
            return Display(_orientation(photo), 1.0).frame(planes, 0.0)
        pixels = _bgr(photo)
        # Only now, since the TIFF reader turns the pixels as it loads them, and drops the tag.
        orientation = _orientation(photo)
        width, height = photo.size[:: -1 if orientation.transpose else 1]
        return Frame(0.0, width, height, (pixels,), orientation=orientation)


def _orientation(photo: Image.Image) -> Orientation:
    return exif_orientation(photo.getexif().get(ExifTags.Base.Orientation))


def _jpeg_planes(photo: Image.Image, path: Path) -> av.VideoFrame | None:
    """A camera's JPEG as FFmpeg decodes it: neither converted nor copied, and so in a third of Pillow's time.

    None for any other photo, and for a damaged one, of which Pillow saves more.
    """
    if photo.format not in ("JPEG", "MPO") or photo.mode != "RGB" or "progressive" in photo.info:
        return None
    decoder = av.CodecContext.create("mjpeg", "r")
    decoder.options = {"err_detect": "explode", "max_pixels": str(photos.MAX_PIXELS)}
    try:
        return next(iter(decoder.decode(av.Packet(path.read_bytes()))), None)
    except av.FFmpegError:
        return None


def _bgr(photo: Image.Image) -> NDArray[np.uint8]:
    if white := _WHITE_IN_DEEP_GREY.get(photo.mode[0]):
        # Pillow would clip 16-bit grey to white, and round floating-point grey to black.
        photo = Image.fromarray(cv2.convertScaleAbs(np.asarray(photo), alpha=255 / white))
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    pixels = (photo if photo.mode == "RGB" else photo.convert("RGB")).tobytes("raw", "BGR")
    return np.frombuffer(pixels, np.uint8).reshape(photo.height, photo.width, 3)
