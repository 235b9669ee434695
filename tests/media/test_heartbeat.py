import time

from sample.clips import backdrop, encode
from streamproc import settings
from streamproc.media import heartbeat
from streamproc.media.stretches import Stretch
from streamproc.media.video import VideoReader
from streamproc.pipeline.pool import Pool
from streamproc.settings.archive import MOST_STALLS


def read(_, path, pause):
    settings.JOB_TIMEOUT_S = 0.5
    with heartbeat.watched():
        return [time.sleep(pause) for _ in VideoReader(path, Stretch())]


def wait(_, path, seconds):
    time.sleep(seconds)


def test_a_file_that_hangs_is_given_up_long_before_its_time_and_a_slow_one_is_not(tmp_path):
    hangs, slow = (encode(tmp_path / name, [backdrop(0, (64, 48))] * 80, codec="mpeg4") for name in ("a.avi", "b.avi"))
    results, failures = [], []
    with Pool(1, lambda: None) as pool:
        # Nothing watches the last of its jobs, which ends only if the file is given up.
        for job, path, pause in [*[(read, hangs, 3600)] * MOST_STALLS, (wait, hangs, 60), (read, slow, 0.02)]:
            pool.submit(job, (path, pause), 3600, results.append, failures.append)
        pool.wait_for_all()
    assert list(map(len, results)) == [80]
    assert ["took too long" in failure for failure in failures] == [True] * (MOST_STALLS + 1)
