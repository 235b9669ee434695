import json
import threading
import time
from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from sample.clips import Visit, encode, frames
from sample.portraits import eileen, grace
from streamproc import UsageError
from streamproc.library.database import open_library
from streamproc.media.jpeg import from_jpeg, to_jpeg
from tests.cameras import Camera, scene
from tests.running import Watcher
from tests.support import both, run


@pytest.fixture(scope="module")
def doorstep(tmp_path_factory):
    """Grace at 1-7 s, though she is out of sight at 3-5 s; Eileen, to her right, at 2-7 s."""
    visits = [
        Visit(grace().head, 1, 3, (0.2, 0.5), (0.3, 0.5)),
        Visit(grace().head, 5, 7, (0.35, 0.5)),
        Visit(eileen().head, 2, 7, (0.8, 0.5), height=0.35),
    ]
    return encode(tmp_path_factory.mktemp("doorstep") / "doorstep.mp4", frames(visits, 8, 10, (960, 540)), 10)


def test_each_visit_is_one_appearance_with_its_events_and_pictures(knows_grace, doorstep, tmp_path):
    cameras = {
        "door": {"url": doorstep, "link": "http://nvr.example/play?camera={camera}&at={start}"},
        "masked": {"url": doorstep, "ignore": [[0.6, 0, 1, 1]]},
        "near": {"url": doorstep, "min_face": 110},
    }
    with knows_grace.watch(cameras, metrics="off") as watch:
        events = list(watch)
    began = next(event.time for event in events if event.camera == "door")
    found = knows_grace.find(source="door")
    assert [(a.person, a.status, a.start - began, a.end - began) for a in found] == [
        ("Grace", "named", pytest.approx(1, abs=0.7), pytest.approx(7, abs=0.7)),
        (None, "stranger", pytest.approx(2, abs=0.7), pytest.approx(7, abs=0.7)),
    ]
    assert [[event.kind for event in events if event.visit == a.visit] for a in found] == [
        ["started", "named", "ended"],
        ["started", "stranger", "ended"],
    ]
    assert found[0].link == f"http://nvr.example/play?camera=door&at={int(found[0].start)}"
    assert [a.person for camera in ("masked", "near") for a in knows_grace.find(source=camera)] == ["Grace", "Grace"]

    listed = json.loads(run("find", "Grace", "--source", "door", "--json").stdout)
    assert [(row["source"], row["start"]) for row in listed] == [("door", round(found[0].start, 3))]
    frame, *crops = knows_grace.keyframes("Grace", tmp_path / "out", mode="all", source="door").frames
    assert from_jpeg(frame.read_bytes()).shape == (540, 960, 3)
    assert [crop.name[:6] for crop in crops] == ["yaw+00"]
    assert len(list(knows_grace.folder.glob("frames/*"))) == 4


def test_indexing_leaves_a_cameras_appearances_alone(knows_grace, home, tmp_path):
    clip = encode(tmp_path / "short.mp4", frames([Visit(grace().head, 0, 1)], 1))
    assert "door: it is Grace" in run("watch", f"door={clip}", "--metrics", "off").stdout
    knows_grace.index(home / "videos" / "stills")
    assert [a.key_frame.path.exists() for a in knows_grace.find("Grace", source="door")] == [True]


def test_someone_enrolled_meanwhile_is_named_even_while_the_library_is_locked(library, home, rtsp, configure):
    with Camera(rtsp.url(), scene("eileen")) as camera, Watcher(*configure(door=rtsp.url())) as watch:
        stranger = watch.sees("stranger")
        library.enroll("Eileen", home / "people" / "Eileen")
        assert watch.sees("named", person="Eileen")["visit"] == stranger["visit"]
        watch.until(lambda: (view := library.cameras()[0].view) and [face.person for face in view.faces] == ["Eileen"])
        with open_library(library.folder) as db, db.writing():
            camera.scene = scene()
            watch.sees("ended")
            camera.scene = scene("eileen")
            watch.sees("named", 2, person="Eileen")
        metrics = watch.get("/metrics")[1]
        assert watch.metric("time_to_name_seconds_count") == 2
        assert watch.metric("decisions_total", camera="door", status="named") == 1
        assert watch.metric("camera_up") == 1 < watch.metric("camera_frame_rate")
        assert {c.laddr.ip for c in psutil.Process(watch.process.pid).net_connections()} == {"127.0.0.1"}
        watch.stop()
    assert "Eileen" not in metrics
    assert len(library.find("Eileen")) == 2


def test_small_faces_are_warned_of_once(library, tmp_path):
    clip = encode(tmp_path / "sub.mp4", frames([Visit(grace().head, 0, 3, height=0.14)], 3, 10), 10)
    assert run("watch", f"sub={clip}", "--metrics", "off").stderr.count("use the main stream") == 1


def test_motion_jpeg_over_http_takes_any_password_and_no_proxy(knows_grace, monkeypatch):
    jpeg = to_jpeg(both(), 80)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.headers["Authorization"] != f"Basic {b64encode(b'me:a@b:c/d#e%41').decode()}":
                self.send_response(401)
                self.send_header("WWW-Authenticate", 'Basic realm="camera"')
                self.end_headers()
                return
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                while True:
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    self.wfile.write(head.encode() + jpeg + b"\r\n")
                    time.sleep(0.2)

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as dead,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{dead.server_port}")
        monkeypatch.setenv("no_proxy", "")
        with Watcher(f"door=http://me:a@b:c/d#e%41@127.0.0.1:{server.server_port}/video") as watch:
            named = watch.sees("named", person="Grace")
            watch.sees("stranger")
        server.shutdown()
    assert watch.events("online")[0]["time"] <= named["start"] <= named["time"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a camera"),
        (["rtsp://me:hunter2@camera/?a=b"], "needs a name"),
        (["door=rtps://me:hunter2@camera"], "must begin with rtsp://"),
        (["door=me:hunter2@camera/stream"], "neither a file"),
        (["a/b=rtsp://me:hunter2@camera"], "a camera's name is"),
        (["a=rtsp://camera", "a=rtsp://me:hunter2@camera"], "Two cameras"),
        (["a=rtsp://camera", "--redis", "http://:hunter2@host"], "must begin with redis://"),
        (["a=rtsp://camera", "--reader-only"], "Add --redis"),
        (["a=rtsp://camera", "--metrics", "everywhere"], "HOST:PORT"),
    ],
)
def test_a_mistake_is_told_before_anything_starts(library, arguments, message):
    said = run("watch", *arguments, status=2).stderr
    assert message in said
    assert "hunter2" not in said
    assert not library.folder.exists()


def test_a_file_that_is_no_video_fails(library, tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")
    assert "it is not a video" in run("watch", f"door={tmp_path / 'notes.mp4'}", "--metrics", "off", status=1).stderr
    with pytest.raises(UsageError):
        library.watch({"door": tmp_path / "absent.mp4"})
