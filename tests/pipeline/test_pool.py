import os
import time

import pytest

from streamproc.pipeline.pool import Pool


@pytest.mark.parametrize(
    ("job", "timeout", "cause"), [(os._exit, 60, "died"), (time.sleep, 1, "took too long"), (len, 60, "TypeError")]
)
def test_a_job_that_crashes_hangs_or_raises_costs_that_job_alone(job, timeout, cause):
    results, failures = [], []
    with Pool(1, lambda: 99) as pool:
        pool.submit(job, (), timeout, results.append, failures.append)
        pool.submit(max, (100,), 60, results.append, failures.append)
        pool.wait_for_all()
    assert results == [100]
    assert [cause in failure for failure in failures] == [True]
