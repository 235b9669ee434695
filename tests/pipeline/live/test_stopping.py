import signal
import subprocess
from pathlib import Path

import pytest

from streamproc import Library
from streamproc.library.database import open_library
from streamproc.media.jpeg import from_jpeg
from tests.cameras import Camera, scene
from tests.programs import program
from tests.running import Watcher
from tests.support import STREAMPROC, need, run


def whole(library):
    with open_library(library.folder) as db:
        assert db.value("PRAGMA integrity_check") == "ok"
    return [(a.person, from_jpeg(a.key_frame.path.read_bytes()).shape[1]) for a in library.find()]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_closes_and_saves_open_appearances(knows_grace, rtsp, number):
    with Camera(rtsp.url(), scene("grace", size=(960, 540))), Watcher(f"door={rtsp.url()}") as watch:
        watch.sees("named")
        # As a service manager does.
        for child in watch.children():
            child.terminate()
        assert watch.stop(number) == 0
    assert watch.events()[-1]["event"] == "ended"
    assert whole(knows_grace) == [("Grace", 960)]
    assert knows_grace.find()[0].end == pytest.approx(watch.events()[-1]["end"], abs=0.01)


def test_after_kill_9_the_library_is_whole_no_process_stays_and_the_gap_is_an_outage(knows_grace, rtsp):
    with Camera(rtsp.url(), scene("grace")):
        with Watcher(f"door={rtsp.url()}") as watch:
            watch.until(lambda: any(appearance.end - appearance.start > 2 for appearance in knows_grace.find()))
            (reader,) = watch.children()
            watch.stop(signal.SIGKILL)
            watch.until(lambda: not reader.is_running() or reader.status() == "zombie")
        assert whole(knows_grace) == [("Grace", 640)]
        with open_library(knows_grace.folder) as db:
            db.execute("UPDATE spells SET start = start - 60, end = end - 60")
        with Watcher(f"door={rtsp.url()}") as watch:
            watch.sees("named")
            watch.stop()
    assert [outage.cause for outage in knows_grace.outages()] == ["was not being watched"]


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mounted = subprocess.run([program("mount"), "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk], capture_output=True)
    need(not mounted.returncode, "the right to mount a small disk")
    yield disk
    subprocess.run([program("umount"), "--lazy", disk], check=True)


def fill(file: Path):
    with pytest.raises(OSError, match="No space"), file.open("ab", 0) as filler:
        while True:
            filler.write(bytes(4096))


def test_on_a_full_disk_names_keep_coming_and_everything_is_stored_once_there_is_room(
    knows_grace, small_disk, rtsp, configure
):
    knows_grace.backup(small_disk / "library")
    library = Library(small_disk / "library")
    with Camera(rtsp.url()) as camera, Watcher(*configure(door=rtsp.url()), "--data", library.folder) as watch:
        watch.sees("online")
        fill(small_disk / "filler")
        camera.scene = scene("grace")
        watch.sees("named", person="Grace")
        camera.scene = scene()
        watch.sees("ended")
        watch.says("is full. Make room on it.")
        assert watch.get("/health")[0] == 503
        assert watch.metric("recording") == 0
        (small_disk / "filler").unlink()
        watch.says("can be written again")
        assert watch.get("/health")[0] == 200
        assert watch.stop() == 0
    assert whole(library) == [("Grace", 640)]
    assert [event.kind for event in library.recent_events()] == ["online", "started", "named", "ended"]
    assert [event.kind for event in library.recent_events(after=1, limit=2)] == ["started", "named"]
    assert [event.kind for event in library.recent_events(limit=1)] == ["ended"]


def test_output_to_a_full_disk_stops_no_recording(knows_grace, picnic):
    with open("/dev/full", "w") as full:
        command = [*STREAMPROC, "watch", f"door={picnic}", "--metrics", "off"]
        said = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True).stderr
    assert said.count("Events cannot be printed") == 1
    assert knows_grace.find("Grace")


def test_a_stop_waits_for_a_locked_library_and_a_second_watch_of_the_camera_is_refused(knows_grace, rtsp):
    with Camera(rtsp.url()) as camera, Watcher(f"door={rtsp.url()}") as watch:
        watch.sees("online")
        assert "Another `watch`" in run("watch", f"door={rtsp.url()}", "--metrics", "off", status=1).stderr
        with open_library(knows_grace.folder) as db, db.writing():
            camera.scene = scene("grace")
            watch.sees("named")
            watch.process.terminate()
            watch.says("Waiting to store the last appearances")
        assert watch.wait() == 0
    assert whole(knows_grace) == [("Grace", 640)]
