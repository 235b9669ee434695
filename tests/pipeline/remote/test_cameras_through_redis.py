"""A reader, a worker and a recorder, each a program of its own, on a real Redis."""

import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from redis import Redis

from streamproc.config.services import redis_address
from streamproc.pipeline.remote import protocol
from streamproc.pipeline.remote.purge import purge
from streamproc.settings import live
from tests.cameras import Camera, scene
from tests.programs import redis_server
from tests.running import Watcher, Worker
from tests.support import run

DIES_IN_A_VISITS_LAST_JOB = """
import os
from streamproc.pipeline.remote import protocol
from workers.main import main

push = protocol.push
protocol.push = lambda redis, key, job: os.kill(os.getpid(), 9) if job.message.closed else push(redis, key, job)
main()
"""


@pytest.fixture
def site(knows_grace, redis, rtsp, configure, tmp_path):
    with ExitStack() as stack:
        elsewhere = tmp_path / "no-library"
        camera = stack.enter_context(Camera(rtsp.url()))
        arguments = *configure(door=rtsp.url()), "--redis", redis.url, "--reader-only", "--data", elsewhere
        reader = stack.enter_context(Watcher(*arguments))
        recorder = stack.enter_context(Watcher("--redis", redis.url))
        worker = stack.enter_context(Worker(redis.url))
        recorder.sees("online")
        yield camera, reader, worker, recorder
        assert not elsewhere.exists()


def test_every_appearance_is_recorded_once_though_redis_is_away_for_a_minute_and_returns_empty(
    site, redis, knows_grace
):
    camera, reader, worker, recorder = site
    camera.scene = scene("grace")
    recorder.sees("named", person="Grace")
    redis.kill()
    back_at = time.monotonic() + 60
    for program in (reader, worker, recorder):
        program.says("cannot be reached")
    assert (worker.get("/health")[0], worker.metric("redis_up")) == (503, 0)
    for who in (None, "eileen", None, "grace", None):
        camera.scene, groups = scene(who), camera.groups
        reader.until(lambda groups=groups: camera.groups > groups + 6)
    time.sleep(max(0, back_at - time.monotonic()))
    redis.start()
    recorder.sees("ended", 3)
    reader.until(lambda: reader.metric("backlog_reports") == 0)
    assert [program.stop() for program in (reader, worker, recorder)] == [0, 0, 0]
    assert [a.person or a.status for a in knows_grace.find()] == ["Grace", "stranger", "Grace"]
    assert [len(recorder.events(kind)) for kind in ("started", "named", "stranger", "ended")] == [3, 2, 1, 3]
    assert knows_grace.outages() == []


def test_the_last_crops_of_a_visit_that_a_killed_worker_held_are_done_by_another(site, redis, knows_grace):
    camera, reader, worker, recorder = site
    crops = protocol.queue(Redis.from_url(redis.url), protocol.CROPS)
    worker.stop(signal.SIGKILL)
    with subprocess.Popen(
        [sys.executable, "-c", DIES_IN_A_VISITS_LAST_JOB, "--redis", redis.url, "--metrics", "off"]
    ) as doomed:
        camera.scene = scene("grace")
        recorder.sees("named")
        camera.scene = scene()
        assert doomed.wait(90) == -signal.SIGKILL
    assert not recorder.events("ended")
    with Worker(redis.url) as other:
        recorder.sees("ended", person="Grace")
        reader.until(lambda: reader.metric("backlog_reports") == crops.count == 0)
        assert other.metric("stage_seconds_count", stage="recognise") > 0
    assert len(knows_grace.find()) == len(recorder.events("named")) == 1


def test_workers_follow_the_gallery_and_faces_in_redis_expire(site, redis, knows_grace, home):
    camera, reader, worker, recorder = site
    client = Redis.from_url(redis.url)
    before = client.get(protocol.GALLERY)
    knows_grace.enroll("Eileen", home / "people" / "Eileen")
    recorder.until(lambda: client.get(protocol.GALLERY) != before)
    assert not client.exists(protocol.gallery_key(before))
    camera.scene = scene("eileen")
    recorder.sees("named", person="Eileen")
    assert recorder.metric("workers", queue="crops") == knows_grace.queue_health().workers == 1

    crops = protocol.queue(client, protocol.CROPS)
    worker.process.send_signal(signal.SIGSTOP)
    camera.scene = scene("grace")
    reader.until(lambda: crops.count)
    with_faces = [key for key in client.scan_iter() if key.startswith((b"rq:job:", b"streamproc:"))]
    assert any(key.startswith(b"rq:job:") for key in with_faces)
    assert all(client.ttl(key) != -1 and client.ttl(key) <= live.EXPIRY_S for key in with_faces)
    for program in (reader, recorder):
        program.stop(signal.SIGKILL)
    assert purge(redis_address(redis.url)) > 0
    assert crops.count == len(client.keys("streamproc:gallery:*")) == len(client.keys("rq:job:*")) == 0


def test_without_workers_the_librarys_own_cameras_go_on_and_it_says_so(knows_grace, rtsp, tmp_path):
    with (
        redis_server("p@ss/word#") as redis,
        Camera(rtsp.url(), scene("grace")),
        Watcher(f"door={rtsp.url()}", "--redis", redis.url) as watch,
    ):
        watch.says("No worker is alive")
        watch.sees("named", person="Grace")
        second = run("watch", "--redis", redis.url, "--data", tmp_path / "other", "--metrics", "off", status=1)
        assert "add --reader-only" in second.stderr
        wrong = run("watch", "--redis", redis.url.replace("p@ss", "hunter2"), "--metrics", "off", status=1)
        assert "refuses the login" in wrong.stderr
        assert watch.stop() == 0
    assert not [text for text in (watch.text, second.stderr, wrong.stderr) if "word#" in text]
    assert len(knows_grace.find("Grace")) == 1
