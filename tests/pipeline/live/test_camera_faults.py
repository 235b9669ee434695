"""Against a real RTSP server. How soon a camera is back is measured in the benchmarks."""

import signal
import time

import pytest

from tests.cameras import Camera, RtspServer, make_certificate, scene
from tests.running import Watcher
from tests.support import run

# mediamtx itself refuses a colon, so the test of Motion JPEG has that.
AWKWARD = "p@ssw/or#d%1"


def test_a_camera_that_is_down_restarts_or_freezes_comes_back_and_leaves_the_other_alone(knows_grace, rtsp, tmp_path):
    flaky = RtspServer(tmp_path)
    with (
        Camera(rtsp.url(), scene("grace")),
        Camera(flaky.url(), scene("grace")),
        Watcher(f"steady={rtsp.url()}", f"flaky={flaky.url()}", "--jobs", 1) as watch,
    ):
        assert "refuses the connection" in watch.sees("offline", camera="flaky")["problem"]
        watch.sees("named", camera="steady")
        assert watch.get("/health")[0] == 200
        with flaky:
            watch.sees("named", camera="flaky")
        watch.sees("offline", 2, camera="flaky")
        with flaky:
            watch.sees("online", 2, camera="flaky")
            flaky.process.send_signal(signal.SIGSTOP)
            assert "frozen" in watch.sees("offline", 3, camera="flaky")["problem"]
            flaky.process.send_signal(signal.SIGCONT)
            watch.sees("online", 3, camera="flaky")
            assert watch.metric("camera_reconnects_total", camera="flaky") >= 1
            assert watch.metric("camera_reconnects_total", camera="steady") == 0
            assert watch.stop() == 0
    assert [event["event"] for event in watch.events(camera="steady")] == ["online", "started", "named", "ended"]
    assert len(knows_grace.find("Grace", source="steady")) == 1

    outages = knows_grace.outages()
    assert {outage.camera for outage in outages} == {"flaky"}
    told = zip(watch.events("offline"), watch.events("online", camera="flaky"), strict=True)
    assert [(o.start, o.end) for o in outages] == [pytest.approx((a["time"], b["time"]), abs=0.01) for a, b in told]
    assert run("find", "--since", "yesterday").stderr.count("camera flaky") == 3
    assert "Outage" not in run("find", "--until", "2020").stderr


def test_an_awkward_password_works_a_wrong_one_is_explained_and_neither_is_shown_or_stored(knows_grace, tmp_path):
    with RtspServer(tmp_path, AWKWARD) as server, Camera(server.url(), scene("grace")):
        logins = {"typed": AWKWARD, "encoded": "p%40ssw%2For%23d%251", "wrong": "hunter2@/x"}
        cameras = [f"{name}={server.url(login=f'viewer:{password}@')}" for name, password in logins.items()]
        with Watcher(*cameras, f"open={server.url()}") as watch:
            watch.sees("named", camera="typed")
            watch.sees("named", camera="encoded")
            watch.says("Camera wrong refuses the login; check the user name and the password.")
            watch.says("Camera open needs a user name and a password")
            shown = watch.get("/metrics")[1] + watch.get("/health")[1]
            assert not [child for child in watch.children() if "hunter2" in " ".join(child.cmdline())]
            watch.stop()
    shown += watch.text + "".join(done.stdout + done.stderr for done in (run("find", "--json"), run("cameras")))
    stored = b"".join(path.read_bytes() for path in knows_grace.folder.rglob("*") if path.is_file())
    for secret in (AWKWARD, "p%40ss", "hunter2", "viewer"):
        assert secret not in shown
        assert secret.encode() not in stored


def test_h265_udp_and_tls_work_and_a_given_certificate_is_checked(knows_grace, tmp_path, configure):
    make_certificate(other := tmp_path / "other.crt", tmp_path / "other.key")
    with RtspServer(tmp_path, tls=True, udp=True) as server, Camera(server.url(), scene("grace", "libx265")):
        secure = f"rtsps://localhost:{server.tls_port}/door"
        config = configure(
            udp={"url": server.url(), "transport": "udp"},
            unchecked=secure,
            checked={"url": secure, "certificate": server.certificate},
            impostor={"url": secure, "certificate": other},
        )
        with Watcher(*config) as watch:
            for camera in ("udp", "unchecked", "checked"):
                watch.sees("named", camera=camera, person="Grace")
            assert "certificate" in watch.sees("offline", camera="impostor")["problem"]
            assert not watch.events("online", camera="impostor")


def test_a_face_that_comes_in_smeared_frames_gets_no_name(knows_grace, rtsp, configure):
    """Each group's first picture shows Grace, and is cut off; the rest, which build on it, are sound."""
    with Camera(rtsp.url()) as camera, Watcher(*configure(door=rtsp.url())) as watch:
        watch.sees("online")
        camera.tamper, groups = lambda place, data: data if place else data[: len(data) * 8 // 10], camera.groups
        watch.until(lambda: camera.groups > groups)
        camera.scene = scene("grace")
        watch.until(lambda: watch.metric("camera_damaged_frames_total") >= 50)
        assert not watch.events("started")
        camera.tamper = lambda place, data: data
        watch.sees("named", person="Grace")


@pytest.mark.parametrize("codec", ["libx264", "libx265"])
def test_a_face_that_lingers_since_key_frames_are_lost_does_not_stay(knows_grace, rtsp, configure, codec):
    with Camera(rtsp.url(), scene("grace", codec)) as camera, Watcher(*configure(door=rtsp.url())) as watch:
        watch.sees("named")
        camera.tamper, camera.scene = lambda place, data: data if place else None, scene(None, codec)
        watch.sees("ended", person="Grace")
        watch.until(lambda: watch.metric("camera_damaged_frames_total") > 0)


def test_joining_in_mid_group_lost_pictures_a_new_size_and_jumping_timestamps_keep_times_right(
    knows_grace, rtsp, configure
):
    with Camera(rtsp.url()) as camera:
        # No key frame at first, so the watch certainly joins in the middle of a group.
        camera.tamper = lambda place, data: data if place or not camera.groups else None
        with Watcher(*configure(door=rtsp.url())) as watch:
            watch.says("Metrics")
            watch.until(lambda: watch.metric("camera_frames_total") > 0)
            camera.tamper = lambda place, data: None if place == 7 else data
            watch.until(lambda: watch.metric("camera_damaged_frames_total") > 0)
            camera.tamper = lambda place, data: data
            # RTP's 32 bits wrap every 47,722 s. Two leaps pass that, and the second reads as a step back.
            leaps = [(20_000, (960, 540)), (30_000, (640, 360))]
            for visit, (leap, size) in enumerate(leaps, 1):
                camera.jump += leap
                camera.scene = present = scene("grace", size=size)
                named = watch.sees("named", visit)
                camera.scene = absent = scene(None, size=size)
                ended = watch.sees("ended", visit)
                assert tuple(named["frame_size"]) == size
                assert camera.shown[present] - 0.5 < named["start"] < named["time"]
                assert named["start"] < ended["end"] < min(time.time(), camera.shown[absent] + 2)
            assert watch.stop() == 0
    assert [appearance.person for appearance in knows_grace.find()] == ["Grace", "Grace"]


def test_a_reader_that_dies_is_replaced(knows_grace, rtsp):
    with Camera(rtsp.url(), scene("grace")) as camera, Watcher(f"door={rtsp.url()}") as watch:
        watch.sees("named")
        (reader,) = watch.children()
        reader.kill()
        camera.scene = scene("eileen")
        watch.says("The reader of door died")
        watch.sees("stranger")
        assert watch.stop() == 0
    assert [appearance.person for appearance in knows_grace.find()] == ["Grace", None]
    assert len(watch.events("ended")) == 2
