import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc.media.clock import Clock


@given(
    st.integers(0, 99),
    st.dictionaries(st.integers(50, 1500), st.floats(-50_000, 50_000).filter(lambda s: abs(s) > 2), max_size=4),
    st.floats(0.98, 1.02),
)
def test_times_are_right_through_jitter_drift_and_jumps(seed, jumps, speed):
    clock, jitter, stamp = Clock(), random.Random(seed), 0.0
    for number in range(2000):
        taken, stamp = 1e9 + number / 25, stamp + speed / 25 + jumps.get(number, 0)
        assert clock.time_of(stamp, taken + jitter.uniform(0, 0.2)) == pytest.approx(taken, abs=0.25)


def test_a_burst_after_a_stall_keeps_its_true_times():
    clock = Clock()
    arrivals = [max(n / 25, 6) if n >= 100 else n / 25 for n in range(200)]
    assert [clock.time_of(n / 25, at) for n, at in enumerate(arrivals)] == pytest.approx([n / 25 for n in range(200)])


def test_timestamps_that_run_slow_trail_little():
    clock = Clock()
    assert max(n / 10 - clock.time_of(n / 25, n / 10) for n in range(200)) < 0.5
