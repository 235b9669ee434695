import os
import sys
import time

import psutil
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


def has_imported(_context, module):
    return module in sys.modules


def test_an_early_start_imports_ahead_in_no_more_processes_than_asked_and_needs_no_context():
    asked, results = [], []
    with Pool(3, lambda: asked.append("context")) as pool:
        pool.start_early(["wave"], most=1)
        assert asked == []
        for _ in range(2):
            pool.submit(has_imported, ("wave",), 60, results.append, results.append)
        pool.wait_for_all()
        workers = [child for child in psutil.Process().children() if "--process-name" in child.cmdline()]
    assert (asked, results, len(workers)) == (["context"], [True, True], 1)
