from datetime import date, datetime, timedelta

import pytest

from streamproc import UsageError
from streamproc.periods import period


@pytest.mark.parametrize(
    ("when", "first", "last"),
    [
        ("2019-07-14", "2019-07-14 00:00", "2019-07-14 23:59:59.999"),
        (" 2019/7/4 ", "2019-07-04 00:00", "2019-07-04 23:59:59.999"),
        ("20190714", "2019-07-14 00:00", "2019-07-14 23:59:59.999"),
        (date(2019, 7, 14), "2019-07-14 00:00", "2019-07-14 23:59:59.999"),
        ("2020-02", "2020-02-01 00:00", "2020-02-29 23:59:59.999"),
        ("2019", "2019-01-01 00:00", "2019-12-31 23:59:59.999"),
        ("2019-07-14 9:30", "2019-07-14 09:30", "2019-07-14 09:30"),
        ("2019-07-14T15:30:10+02:00", "2019-07-14 13:30:10Z", "2019-07-14 13:30:10Z"),
        (datetime(2019, 7, 14, 15, 30), "2019-07-14 15:30", "2019-07-14 15:30"),
    ],
)
def test_a_day_month_or_year_counts_whole(when, first, last):
    expected = [datetime.fromisoformat(text).timestamp() for text in (first, last)]
    assert period(when, when) == pytest.approx(expected, abs=1e-4, rel=0)


def test_yesterday_is_the_local_day_before():
    day = date.today() - timedelta(1)
    assert period("Yesterday", "yesterday 18:00") == period(day, f"{day} 18:00")


@pytest.mark.parametrize("text", ["01/02/2024", "2019-13-01", "last week", "", "0001", "2019-07-14 25:00"])
def test_ambiguous_or_impossible_dates_are_refused_with_the_format(text):
    with pytest.raises(UsageError, match="Write it as 2019-07-14"):
        period(text, None)


def test_a_period_that_runs_backwards_is_refused():
    with pytest.raises(UsageError, match="Swap"):
        period("2020", "2019")
