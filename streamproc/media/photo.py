"""Photos, as sources of one frame."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError

from streamproc import settings
from streamproc.errors import MediaError, unreadable
from streamproc.media.dates import date_in_photo
from streamproc.media.frame import Frame

pillow_heif.register_heif_opener()

# A file's content picks its decoder, so the rarer ones, some of which run programs, are left out.
_FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "BMP")
_TOO_LARGE = f"it is over the limit of {settings.MAX_PHOTO_PIXELS // 10**6} megapixels; reduce it"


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
            if photo.width * photo.height > settings.MAX_PHOTO_PIXELS:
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


def _decode(path: Path) -> Frame:
    with open_photo(path) as photo:
        ImageOps.exif_transpose(photo, in_place=True)
        if photo.mode.startswith("I"):
            # Pillow would clip 16-bit grey to white.
            return Frame.of(cv2.cvtColor(cv2.convertScaleAbs(np.asarray(photo), alpha=1 / 257), cv2.COLOR_GRAY2BGR))
        if photo.has_transparency_data:
            photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
        pixels = (photo if photo.mode == "RGB" else photo.convert("RGB")).tobytes("raw", "BGR")
        return Frame.of(np.frombuffer(pixels, np.uint8).reshape(photo.height, photo.width, 3))
