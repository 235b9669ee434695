"""XMP sidecars with people's names, in the tags that digiKam and Immich read."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from streamproc.geometry import Box
from streamproc.media.frame import Orientation
from streamproc.media.photo_tags import PhotoTags
from streamproc.outputs.companions import SEAL
from streamproc.types import Appearance, KeyFrame

_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "mwg-rs": "http://www.metadataworkinggroup.com/schemas/regions/",
    "stArea": "http://ns.adobe.com/xmp/sType/Area#",
    "stDim": "http://ns.adobe.com/xap/1.0/sType/Dimensions#",
}
_STRUCTURE = {"rdf:parseType": "Resource"}
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def sidecar(found: Sequence[Appearance], photo: PhotoTags | None) -> str:
    """For the named appearances of one photo, or of a video."""
    root = Element("x:xmpmeta", {"xmlns:x": "adobe:ns:meta/", "x:xmptk": SEAL})
    declarations = {f"xmlns:{prefix}": address for prefix, address in _NAMESPACES.items()}
    about = SubElement(SubElement(root, "rdf:RDF", {"xmlns:rdf": _RDF}), "rdf:Description", {"rdf:about": ""})
    about.attrib |= declarations
    names = sorted({appearance.person for appearance in found if appearance.person})
    _add_list(about, "Iptc4xmpExt:PersonInImage", "Bag", names)
    # Immich would take these keywords in place of the photo's own.
    if not (photo and photo.has_keywords):
        _add_list(about, "dc:subject", "Bag", names)
        # Neither hierarchy can escape its separator. digiKam itself turns a name's slash into a backslash.
        _add_list(about, "digiKam:TagsList", "Seq", ("People/" + name.replace("/", "\\") for name in names))
        _add_list(about, "lr:hierarchicalSubject", "Bag", ("People|" + name.replace("|", "¦") for name in names))
    if photo:
        _add_regions(about, found, photo.orientation)
    indent(root, " ")
    text = _NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n{text}\n<?xpacket end="w"?>\n'


def _add_regions(about: Element, found: Sequence[Appearance], orientation: Orientation) -> None:
    """The Metadata Working Group's regions, which refer to the pixels as stored, before any EXIF orientation."""
    regions = SubElement(about, "mwg-rs:Regions", _STRUCTURE)
    width, height = found[0].key_frame.frame_size[:: -1 if orientation.transpose else 1]
    _add_fields(SubElement(regions, "mwg-rs:AppliedToDimensions", _STRUCTURE), "stDim", w=width, h=height, unit="pixel")
    bag = SubElement(SubElement(regions, "mwg-rs:RegionList"), "rdf:Bag")
    for appearance in found:
        region = SubElement(bag, "rdf:li", _STRUCTURE)
        _add_fields(region, "mwg-rs", Name=appearance.person, Type="Face")
        x, y, w, h = (f"{share:.6f}" for share in _stored_area(appearance.key_frame, orientation))
        _add_fields(SubElement(region, "mwg-rs:Area", _STRUCTURE), "stArea", x=x, y=y, w=w, h=h, unit="normalized")


def _stored_area(key: KeyFrame, orientation: Orientation) -> tuple[float, float, float, float]:
    """The face's centre and size, as shares of the stored picture."""
    width, height = key.frame_size
    box = key.box.intersection(Box(0, 0, width, height))
    x, y, w, h = box.centre[0] / width, box.centre[1] / height, box.width / width, box.height / height
    x, y = 1 - x if orientation.flip_x else x, 1 - y if orientation.flip_y else y
    return (y, x, h, w) if orientation.transpose else (x, y, w, h)


def _add_list(parent: Element, tag: str, kind: str, items: Iterable[str]) -> None:
    container = SubElement(SubElement(parent, tag), f"rdf:{kind}")
    for item in items:
        SubElement(container, "rdf:li").text = item


def _add_fields(parent: Element, prefix: str, **fields: object) -> None:
    for name, value in fields.items():
        SubElement(parent, f"{prefix}:{name}").text = str(value)
