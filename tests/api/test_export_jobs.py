import os
import signal
import time

import pytest

from streamproc import settings
from streamproc.api.export_jobs import Children, Job
from streamproc.errors import MediaError, UsageError
from streamproc.names import clean_name


def test_a_crash_costs_one_job_and_results_keep_their_order():
    with Children(2) as children:
        results = children.map(signal.raise_signal, [Job((signal.SIGKILL,)), Job((signal.SIGCONT,))])
        assert "died" in str(results[0])
        assert results[1] is None
        assert children.run(os.getpid, Job(())) != os.getpid()


def test_a_hang_is_stopped(monkeypatch):
    monkeypatch.setattr(settings, "JOB_TIMEOUT_S", 0.2)
    with Children(1) as children, pytest.raises(MediaError, match="too long"):
        children.run(time.sleep, Job((600,)))


def test_an_error_that_is_not_the_files_ends_the_export():
    with Children(1) as children, pytest.raises(UsageError):
        children.map(clean_name, [Job(("",))])
