"""MediaPipe's reports to Google and its log lines, watched from outside the process."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import need
from tests.vision.mediapipe_support import need_mediapipe

# MediaPipe uploads when a task closes, which ours does as the process ends.
DETECT = """
import os, pathlib, numpy
from streamproc.vision import mediapipe_task
{change}
task = mediapipe_task.FaceTask(pathlib.Path(os.environ["STREAMPROC_MODELS"]))
task(numpy.zeros((96, 96, 3), numpy.uint8))
"""


@pytest.fixture
def traced(models, tmp_path):
    """Runs a detection. Gives the calls that name an internet address, and what was printed."""
    need_mediapipe(models)
    need(shutil.which("strace"), "strace")

    def run(change="", **variables):
        trace = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=network", "--output", tmp_path / "trace"]
        # No `CI` variable, which silences some libraries' telemetry.
        user = {k: v for k, v in os.environ.items() if k.startswith(("STREAMPROC", "PATH", "HOME"))} | variables
        command = [*trace, sys.executable, "-c", DETECT.format(change=change)]
        done = subprocess.run(command, env=user, check=True, capture_output=True, text=True)
        calls = [line for line in (tmp_path / "trace").read_text().splitlines() if "sa_family=AF_INET" in line]
        return calls, done.stdout + done.stderr

    return run


def test_left_alone_mediapipe_tries_to_report(traced):
    calls, _ = traced("mediapipe_task._bar_reports = lambda: None")
    assert calls != []


@pytest.mark.parametrize("variables", [{}, {"no_proxy": "*", "NO_PROXY": "*", "HTTPS_PROXY": "http://127.0.0.1:9"}])
def test_ours_contacts_nobody_and_prints_nothing(traced, variables):
    assert traced(**variables) == ([], "")


def test_the_default_detector_does_not_import_mediapipe(models):
    need_mediapipe(models)
    script = (
        "import pathlib, sys, streamproc.cli.main; from streamproc.pipeline.jobs import Tools, networks; "
        "networks(Tools(pathlib.Path(sys.argv[1]))); print('mediapipe' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, models], text=True) == "False\n"
