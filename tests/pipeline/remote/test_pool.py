"""`index --redis`, with real workers."""

import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from redis import Redis

from streamproc import Library, StreamprocError
from streamproc.addresses import Address
from streamproc.media.stretches import Stretch
from streamproc.pipeline import jobs
from streamproc.pipeline.remote import pool, protocol
from streamproc.settings import live
from tests.cameras import Camera, scene
from tests.programs import free_port
from tests.running import Watcher, Worker
from tests.support import run


def comparable(library):
    return [replace(a, id=0, group=None, key_frame=replace(a.key_frame, path=None)) for a in library.find()]


def scanning(worker):
    return [child for child in worker.children() if child.nice() >= live.SCAN_NICENESS and child.cpu_times().user]


def test_the_appearances_are_those_of_a_local_run(indexed, home, redis, tmp_path):
    with Worker(redis.url, "--media", home / "videos") as worker:
        run("index", home / "videos", "--people", home / "people", "--redis", redis.url, "--data", tmp_path / "remote")
        assert worker.metric("jobs_total", queue="scans", outcome="done") == 4
    assert comparable(Library(tmp_path / "remote")) == comparable(indexed)


@pytest.mark.parametrize("fault", ["worker", "redis"])
def test_a_stretch_is_recorded_once_though_its_worker_is_killed_or_redis_restarts(
    knows_grace, long_video, redis, fault
):
    client = Redis.from_url(redis.url)
    scans = protocol.queue(client, protocol.SCANS)
    with ThreadPoolExecutor() as threads, Worker(redis.url, "--media", long_video.parent) as worker:
        indexing = threads.submit(knows_grace.index, long_video, redis=redis.url)
        worker.until(lambda: worker.metric("jobs_total", queue="scans", outcome="done"))
        (child,) = scanning(worker)
        child.suspend()
        worker.until(lambda: len(client.keys("rq:job:*")) > scans.count > 0)
        if fault == "worker":
            worker.process.send_signal(signal.SIGKILL)
        else:
            redis.kill()
            redis.start()
        child.resume()
        with Worker(redis.url, "--media", long_video.parent):
            assert indexing.result(300).problems == []
        if fault == "worker":
            worker.until(lambda: not child.is_running() or child.status() == "zombie")
    assert [(a.person, round(a.start), round(a.end)) for a in knows_grace.find()] == [
        ("Grace", 5, 65),
        ("Grace", 77, 80),
        (None, 80, 83),
    ]


def test_a_scan_holds_up_no_camera(knows_grace, long_video, redis, rtsp, tmp_path):
    with (
        ThreadPoolExecutor() as threads,
        Worker(redis.url, "--media", long_video.parent) as worker,
        Camera(rtsp.url()) as camera,
        Watcher(f"door={rtsp.url()}", "--redis", redis.url) as watch,
    ):
        watch.sees("online")
        indexing = threads.submit(Library(tmp_path / "archive").index, long_video, redis=redis.url)
        (child,) = worker.until(lambda: scanning(worker))
        child.suspend()
        camera.scene = scene("grace")
        watch.sees("named")
        assert worker.metric("stage_seconds_count", stage="recognise") > 0
        assert not indexing.done()
        child.resume()
        assert indexing.result(300).indexed == 1


def test_a_file_is_fingerprinted_once_for_all_its_stretches_and_other_jobs_are_refused(tmp_path, monkeypatch):
    read, path = [], tmp_path / "long.mp4"
    monkeypatch.setattr(pool, "fingerprint", read.append)
    workers = pool.RedisPool(Address("redis", "127.0.0.1"), "yunet")
    for start in range(5):
        workers.submit(jobs.scan, (path, Stretch(start, start + 1)), 1, print, print)
    assert read == [path]
    workers.submit(jobs.survey, (path,), 1, print, print)
    assert read == [path, path]
    with pytest.raises(TypeError, match="cannot run"):
        workers.submit(jobs.recognise, (path,), 1, print, print)


def test_a_worker_reads_only_under_its_folders(library, home, picnic, redis, tmp_path):
    (allowed := tmp_path / "media").mkdir()
    (allowed / "link.mp4").symlink_to(picnic)
    with Worker(redis.url, "--media", allowed) as worker:
        report = library.index(allowed, home / "videos" / "stills", redis=redis.url)
        assert worker.metric("jobs_total", outcome="refused") == 2
    assert ["outside the folders" in cause for _, cause in report.problems] == [True, True]
    assert library.find() == []


def test_with_no_worker_or_no_redis_it_says_so(library, picnic, redis, monkeypatch):
    monkeypatch.setattr(live, "NO_WORKER_S", 1)
    with Worker(redis.url), pytest.raises(StreamprocError, match="No worker that reads files is alive"):
        library.index(picnic, redis=redis.url)
    said = run("index", picnic, "--redis", f"redis://:hunter2@127.0.0.1:{free_port()}", status=1).stderr
    assert "cannot be reached" in said
    assert "hunter2" not in said
