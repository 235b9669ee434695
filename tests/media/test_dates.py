from datetime import datetime

import pytest

from streamproc.media.dates import date_in_name, date_in_photo, date_in_video


def unix(text):
    return text and datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("VID_20190714_153000.mp4", "2019-07-14 15:30"),
        ("PXL_20190714_153000123.mp4", "2019-07-14 15:30"),
        ("video20190714153000.mp4", "2019-07-14 15:30"),
        ("face20190714.jpg", "2019-07-14"),
        ("VID-20190714-WA0003.mp4", "2019-07-14"),
        ("WhatsApp Video 2019-07-14 at 15.30.00.mp4", "2019-07-14 15:30"),
        ("1968.12.24 christmas.mov", "1968-12-24"),
        ("IMG_2019.MOV", None),
        ("120190714.mp4", None),
        ("20191399.mp4", None),
        ("20990101.mp4", None),
        ("14-07-2019.mp4", None),
    ],
)
def test_dates_in_names(name, expected):
    assert date_in_name(name) == unix(expected)


def test_a_clock_that_was_never_set_gives_no_date():
    assert date_in_video({"creation_time": "1970-01-01T00:00:00.000000Z"}) is None
    assert date_in_video({"creation_time": "2000-01-01T00:00:00.000000Z"}) is None
    assert date_in_photo("0000:00:00 00:00:00", None) is None


def test_apples_date_outranks_that_of_the_export():
    tags = {"creation_time": "2024-01-01T00:00:00Z", "com.apple.quicktime.creationdate": "2019-07-14T15:30:00+0200"}
    assert date_in_video(tags) == unix("2019-07-14 13:30Z")
