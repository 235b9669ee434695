from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc import Appearance, Box, KeyFrame
from streamproc.outputs.moments import choose, padded


def seen(day, start=10.0, end=20.0, quality=0.6, key=None):
    key_frame = KeyFrame(start if key is None else key, Box(0, 0, 9, 9), 0, quality, (640, 360), Path())
    recorded = datetime.fromisoformat(day).astimezone() + timedelta(seconds=start)
    return Appearance(1, "Ada", Path(day), start, end, 0.6, "named", None, recorded, key_frame)


def moments(found, length):
    return choose(padded(found, defaultdict(lambda: 10_000), 0, least=2), length)


def test_a_year_with_little_footage_gets_as_much_time_as_one_with_plenty():
    found = [seen(f"2020-06-{day:02}", 0, 600) for day in range(1, 29)] + [seen("2005-01-01"), seen("2012-01-01")]
    seconds = Counter()
    for moment in moments(found, 24):
        seconds[moment.recorded.year] += moment.seconds
    assert list(seconds.items()) == [(2005, 8), (2012, 8), (2020, 8)]


def test_moments_shorten_to_give_every_year_one():
    chosen = moments([seen(f"{year}-01-01") for year in range(2000, 2024)], 60)
    assert [(moment.recorded.year, moment.seconds) for moment in chosen] == [(year, 2.5) for year in range(2000, 2024)]


def test_too_short_a_video_still_spans_the_years():
    chosen = moments([seen(f"{year}-01-01") for year in range(2000, 2021)], 6)
    assert [moment.recorded.year for moment in chosen] == [2000, 2010, 2020]


def test_within_a_year_each_month_comes_before_a_second_day():
    found = [seen(f"2020-01-{day:02}", quality=0.9) for day in range(1, 9)] + [seen("2020-05-01"), seen("2020-09-01")]
    assert [moment.recorded.month for moment in moments(found, 12)] == [1, 5, 9]


def test_one_moment_is_the_best_face_and_not_a_glimpse():
    day = "2020-01-01"
    [moment] = moments([seen(day, quality=0.4), seen(day, 30, 90, 0.7, key=71.9), seen(day, 99, 99.2, 0.8)], 4)
    assert moment.start <= 71.9 <= moment.end


def test_padding_stays_within_the_file_and_joins_neighbours():
    day = "2020-01-01"
    spans = padded([seen(day, 0.5, 2), seen(day, 3.5, 4), seen(day, 8, 9.5)], {Path(day): 10}, 1)
    assert [(span.start, span.end) for span in spans] == [(0, 5), (7, 10)]


appearances = st.builds(
    lambda year, month, start, seconds, quality: seen(f"{year}-{month:02}-01", start, start + seconds, quality),
    st.integers(2000, 2006),
    st.integers(1, 3),
    st.floats(0, 100),
    st.floats(0.1, 40),
    st.floats(0, 1),
)


@given(st.lists(appearances, max_size=25), st.floats(1, 300))
def test_moments_are_in_order_never_repeat_show_the_person_and_fill_the_length(found, length):
    chosen = moments(found, length)
    available = sum(span.seconds for span in padded(found, defaultdict(lambda: 10_000), 0, least=2))
    assert sum(moment.seconds for moment in chosen) == pytest.approx(min(length, available))
    assert all(a.dated < b.dated or (a.path == b.path and a.end <= b.start) for a, b in pairwise(chosen))
    assert all(any(a.source == m.path and a.start <= m.end and m.start <= a.end for a in found) for m in chosen)
