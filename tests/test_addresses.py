import re
from urllib.parse import unquote, urlsplit

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from streamproc.addresses import Address


def parse(url):
    return Address.parse(url, ("rtsp", "http"))


@given(st.text("ab1@:/#%?&= é40", min_size=1))
def test_a_password_as_typed_is_one_of_those_tried(password):
    assume(not re.search(r"/.*[?&]\w+=", password))  # Refused as ambiguous.
    urls = [urlsplit(url) for url in parse(f"rtsp://me:{password}@camera:554/live?channel=1").urls()]
    assert password in [unquote(url.password) for url in urls]
    assert {(url.username, url.hostname, url.port, url.path) for url in urls} == {("me", "camera", 554, "/live")}


@pytest.mark.parametrize(
    ("url", "host", "passwords"),
    [
        ("RTSP://camera", "camera", ()),
        ("rtsp://me@example.org:pw@[::1]:554/a", "::1", ("pw",)),
        ("rtsp://me:123/45@camera/a", "camera", ("123/45",)),
        ("rtsp://me:a%40b@camera", "camera", ("a@b", "a%40b")),
        ("http://camera/video.cgi?user=me&pwd=p@ss", "camera", ()),
        ("rtsp://me:12/ab==@camera/a", "camera", ("12/ab==",)),
        ("rtsp://me:p@ss/wo=rd@camera/a", "camera", ("p@ss/wo=rd",)),
    ],
)
def test_the_host_is_found(url, host, passwords):
    assert (parse(url).host, parse(url).passwords) == (host, passwords)


@pytest.mark.parametrize(
    "url",
    [
        "camera/hunter2",
        "rtsp://me:hunter2",
        "rtsp://me:hunter2@",
        "rtsp://h:99999/hunter2",
        "http://h:88/video?pwd=p@hunter2",
    ],
)
def test_a_wrong_one_is_refused_and_not_repeated(url):
    with pytest.raises(ValueError) as error:
        parse(url)
    assert "hunter2" not in str(error.value)
