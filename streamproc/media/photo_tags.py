"""What a photo's own metadata says, which a sidecar must agree with or leave in view."""

import re
from pathlib import Path
from typing import NamedTuple, cast

from PIL import ExifTags, ImageFile, IptcImagePlugin

from streamproc.media.frame import UPRIGHT, Orientation
from streamproc.media.photo import exif_orientation, open_photo

_IPTC_KEYWORDS = 2, 25
_KEYWORDS = re.compile(rb":(subject|TagsList|hierarchicalSubject)>\s*<rdf:(Bag|Seq)>\s*<rdf:li")
# Phones add regions without names, which say nothing.
_NAMED_FACES = re.compile(rb"(mwg-rs:Name|:PersonDisplayName)(=[\"'][^\"']|>[^<])")


class PhotoTags(NamedTuple):
    orientation: Orientation = UPRIGHT
    has_keywords: bool = False
    has_named_faces: bool = False


def photo_tags(path: Path) -> PhotoTags:
    with open_photo(path) as photo:
        # The HEIF reader turns the pixels itself, and moves the tag aside.
        number = photo.info.get("original_orientation") or photo.getexif().get(ExifTags.Base.Orientation)
        xmp = photo.info.get("xmp") or b""
        iptc = IptcImagePlugin.getiptcinfo(cast(ImageFile.ImageFile, photo)) or {}
        has_keywords = bool(_KEYWORDS.search(xmp)) or _IPTC_KEYWORDS in iptc
        return PhotoTags(exif_orientation(number), has_keywords, bool(_NAMED_FACES.search(xmp)))
