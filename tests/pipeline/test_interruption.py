import os
import signal
import subprocess
import time

import psutil
import pytest

from tests.support import STREAMPROC, about, spans


@pytest.mark.parametrize("how", ["ctrl-c", "kill -9", "kill -9 of all"])
def test_the_next_run_goes_on_and_no_process_is_left(library, long_video, how):
    command = [*STREAMPROC, "index", long_video, "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        assert "real time" in process.stderr.readline()  # the first stretch is stored
        children = psutil.Process(process.pid).children(recursive=True)
        if how == "kill -9":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT if how == "ctrl-c" else signal.SIGKILL)
        messages = process.communicate(timeout=60)[1]
    assert "Traceback" not in messages
    if how == "ctrl-c":
        assert (process.returncode, "run the same command" in messages) == (130, True)
    assert children
    for _ in range(300):
        if not (children := [child for child in children if is_alive(child)]):
            break
        time.sleep(0.1)
    assert children == []

    assert 0 < library.index(long_video).video_seconds < 101
    assert spans(library.find()) == about((None, 5, 65), (None, 77, 80), (None, 80, 83))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
