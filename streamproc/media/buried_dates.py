"""The dates that FFmpeg does not report, as ISO text: in DV's and AVCHD's pictures, and in headers."""

import re
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise
from pathlib import Path
from uuid import UUID

import av
from av.container import InputContainer

from streamproc.media.packets import Packets
from streamproc.settings.archive import DATE_SEARCH_BYTES, DATE_SEARCH_PICTURES

_DIF_BLOCK_BYTES, _VAUX_SECTION, _DV_DATE, _DV_TIME = 80, 2, 0x62, 0x63
_MDPM, _MDPM_DATE, _MDPM_TIME = UUID("17ee8c60-f84d-11d9-8cd6-0800200c9a66").bytes + b"MDPM", 0x18, 0x19
_ASF_FILE_PROPERTIES = UUID("8cabdca1-a947-11cf-8ee4-00c00c205365").bytes_le
_ASF_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
_IDIT = re.compile(rb"IDIT.\0\0\0(\d{4})\D+(\d\d?)\D+(\d\d?)\D+(\d\d?):(\d\d)(?::(\d\d))?", re.DOTALL)


def buried_date(path: Path, container: InputContainer, stream: av.VideoStream) -> str | None:
    """It reads on in the container."""
    return _in_pictures(container, stream) or _in_header(path, container.format.name)


def _in_header(path: Path, form: str) -> str | None:
    if form not in ("asf", "avi"):
        return None
    with path.open("rb") as file:
        return (_in_asf if form == "asf" else _in_avi)(file.read(DATE_SEARCH_BYTES))


def _in_pictures(container: InputContainer, stream: av.VideoStream) -> str | None:
    codec = stream.codec_context.name
    # A tape may begin with blank pictures, and a broadcast format between key frames.
    for packet in islice(Packets(container, stream), DATE_SEARCH_PICTURES if codec in ("dvvideo", "h264") else 0):
        start = bytes(memoryview(packet)[:DATE_SEARCH_BYTES])
        if codec == "h264" and packet.is_keyframe:
            return _in_avchd(start)
        if codec == "dvvideo" and (date := _in_dv(start)):
            return date
    return None


def _packs(data: bytes) -> dict[int, bytes]:
    """DV's form of metadata, which AVCHD took over: a byte for the kind, and four of content."""
    return {data[start]: data[start + 1 : end] for start, end in pairwise(range(0, len(data) + 1, 5))}


def _in_dv(picture: bytes) -> str | None:
    """Decimal digits, two to a byte, with flags in the spare bits. Camcorders leave the zone unset."""
    blocks = (picture[start : start + _DIF_BLOCK_BYTES] for start in range(0, len(picture), _DIF_BLOCK_BYTES))
    packs = _packs(b"".join(block[3:78] for block in blocks if block[0] >> 5 == _VAUX_SECTION))
    if _DV_DATE not in packs or _DV_TIME not in packs:
        return None
    (_, day, month, year), (_, second, minute, hour) = packs[_DV_DATE], packs[_DV_TIME]
    century = 19 if year >= 0x90 else 20
    digits = bytes([year, month & 0x1F, day & 0x3F, hour & 0x3F, minute & 0x7F, second & 0x7F]).hex()
    return f"{century}{digits[:6]}T{digits[6:]}" if digits.isdigit() else None


def _in_avchd(picture: bytes) -> str | None:
    # H.264 puts a 3 after any two zeros.
    message = picture.partition(_MDPM)[2].replace(b"\0\0\3", b"\0\0")
    packs = _packs(message[1 : 1 + 5 * message[0]]) if message else {}
    if _MDPM_DATE not in packs or _MDPM_TIME not in packs:
        return None
    zone, digits = packs[_MDPM_DATE][0], (packs[_MDPM_DATE][1:] + packs[_MDPM_TIME]).hex()
    hours, half = zone >> 1 & 15, zone & 1
    offset = "" if hours == 15 else f"{'-' if zone & 0x20 else '+'}{hours:02}{30 * half:02}"
    return f"{digits[:8]}T{digits[8:]}{offset}"


def _in_avi(header: bytes) -> str | None:
    """Compact cameras write it in many ways, of which FFmpeg knows those with the month's name."""
    found = _IDIT.search(header)
    return "{}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*map(int, found.groups(b"0"))) if found else None


def _in_asf(header: bytes) -> str | None:
    # After the object's size, and the file's id and size: tenths of microseconds.
    ticks = int.from_bytes(header.partition(_ASF_FILE_PROPERTIES)[2][32:40], "little")
    try:
        return (_ASF_EPOCH + timedelta(microseconds=ticks // 10)).isoformat()
    except OverflowError:
        return None
