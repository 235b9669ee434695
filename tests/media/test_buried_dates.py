import struct
from datetime import datetime

import pytest

from sample.clips import backdrop, encode
from streamproc.media.stretches import video_layout
from tests.flashes import ffmpeg

MOMENT = "1998-07-14 15:30:07"


def unix(text):
    return text and datetime.fromisoformat(text).timestamp()


def film(path, *options):
    ffmpeg("-f", "lavfi", "-i", "color=s=720x576:d=0.08", "-pix_fmt", "yuv420p", *options, path)
    return path


def test_a_tapes_date_is_local_and_outranks_that_of_its_capture(tmp_path):
    tape = film(tmp_path / "a.dv", "-metadata", f"creation_time={MOMENT}Z")
    tape.write_bytes(film(tmp_path / "blank.dv").read_bytes().replace(b"\x62\xff", b"\xff\xff") + tape.read_bytes())
    for name in ("a.avi", "a.mov"):
        ffmpeg("-i", tape, "-c", "copy", "-metadata", "creation_time=2020-02-02T10:00:00Z", tmp_path / name)
    assert [video_layout(path).recorded for path in tmp_path.glob("a.*")] == [unix(MOMENT)] * 3
    assert video_layout(tmp_path / "blank.dv").recorded is None


def test_a_wmv_file_has_its_date_in_its_header(tmp_path):
    assert video_layout(film(tmp_path / "a.wmv", "-metadata", f"creation_time={MOMENT}Z")).recorded == unix(
        f"{MOMENT}Z"
    )
    assert video_layout(film(tmp_path / "b.wmv")).recorded is None


@pytest.mark.parametrize(
    ("packs", "expected"),
    [
        ("18 2a 2012 07 19 14 153007", "2012-07-14 15:30:07-05:00"),
        ("13 00000300 01 18 0b 2012 07 19 14 000003 00", "2012-07-14 00:00:00+05:30"),
        ("18 ff 2012 07 19 14 153007", "2012-07-14 15:30:07"),
        ("18 ff ffff ff 19 ff ffffff", None),
        ("18 02 2012 07", None),
    ],
)
def test_avchd_has_its_date_and_zone_in_its_pictures(tmp_path, packs, expected):
    content = (path := encode(tmp_path / "a.h264", [backdrop(0, (64, 48))] * 2)).read_bytes()
    stored = bytes.fromhex(packs)
    length = len(stored.replace(b"\0\0\3", b"\0\0"))
    message = bytes.fromhex("17ee8c60f84d11d98cd60800200c9a66") + b"MDPM" + bytes([length // 5]) + stored
    path.write_bytes(b"\0\0\0\1\6\5" + bytes([21 + length]) + message + b"\x80" + content)
    assert video_layout(path).recorded == unix(expected)


@pytest.mark.parametrize("text", ["TUE JUL 14 15:30:07 1998\n", "1998:07:14 15:30:07", "1998/ 7/14/ 15:30:07 "])
def test_a_compact_cameras_avi_has_its_date_in_any_spelling(tmp_path, text):
    content = (path := encode(tmp_path / "a.avi", [backdrop(0, (64, 48))] * 2, codec="mpeg4")).read_bytes()
    start, date = content.index(b"JUNK"), text.encode() + b"\0"
    (room,) = struct.unpack_from("<I", content, start + 4)
    chunks = b"IDIT" + struct.pack("<I", len(date)) + date + b"JUNK" + struct.pack("<I", room - 8 - len(date))
    path.write_bytes(content[:start] + chunks + content[start + len(chunks) :])
    assert video_layout(path).recorded == unix(MOMENT)


def test_real_files_have_the_dates_that_exiftool_reads(data):
    dates = {
        "Sony ILCE-7M3 (A7M3).mts": "2019-04-24 22:24:00+02:00",
        "100_0306.AVI": "2020-08-28",
        "dolbyVision-hdr.MOV": "2023-05-09 12:41:46+01:00",
        "ftyp3gp5.mp4": "2020-10-23 20:27:29Z",
        "sample_portrait.mp4": None,
    }
    assert {name: video_layout(data / "formats" / name).recorded for name in dates} == {
        name: unix(text) for name, text in dates.items()
    }
