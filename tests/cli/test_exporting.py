import os
import shutil
import signal
import subprocess

import pytest

from streamproc.cli.exporting import _seconds
from tests.programs import wait_for
from tests.support import STREAMPROC, run

NAME = '<b>=1+1 "Zoë"/..'


def test_highlights_list_their_moments_and_never_take_a_used_name(indexed, tmp_path):
    indexed.rename("Grace", NAME)
    (out := tmp_path / "out").mkdir()
    (mine := out / "highlights__b_=1+1_Zoë_...mp4").write_text("mine")
    done = run("export", "highlights", NAME.upper(), "--length", "0:04", "--size", "160x90", cwd=out)
    assert done.stdout.count("picnic.mp4") == 2
    assert "Wrote 2 moments, 0:04.0, to highlights__b_=1+1_Zoë_..-2.mp4." in done.stderr
    assert mine.read_text() == "mine"
    assert len(os.listdir(out)) == 2


def test_a_missing_source_is_told_and_fails(indexed, picnic, tmp_path):
    indexed.index(gone := shutil.copy(picnic, tmp_path / "gone.mp4"))
    gone.unlink()
    for command in (["clips", "Grace"], ["subtitles"]):
        done = run("export", *command, "--source", gone, "--out", tmp_path / "out", status=1)
        assert "gone.mp4: it does not exist" in done.stderr
    assert not (tmp_path / "out").exists()


def test_sidecars_say_what_they_kept(indexed, picnic, tmp_path):
    (tmp_path / f"{picnic.name}.xmp").write_text("mine")
    kept, wrote = run("export", "sidecars", "--out", tmp_path).stderr.splitlines()
    assert "picnic.mp4.xmp: it exists" in kept
    assert wrote.startswith("Wrote 1 sidecar to")


@pytest.mark.parametrize("option", ["--length=soon", "--length=61m", "--size=big", "--size=9999x9999", "--out=a.avi"])
def test_wrong_usage_is_refused(option):
    assert run("export", "highlights", "Grace", option, status=2).stderr.count("\n") == 1


@pytest.mark.parametrize(("text", "seconds"), [("90", 90), ("0.5s", 0.5), ("2m", 120), ("1:30", 90), ("1 min 5 s", 65)])
def test_lengths_are_read_as_people_write_them(text, seconds):
    assert _seconds(text) == seconds


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_export_leaves_no_video(indexed, tmp_path, how):
    command = [
        *STREAMPROC,
        "export",
        "highlights",
        "Grace",
        "--size",
        "4096x4096",
        "--jobs",
        "1",
        "--out",
        tmp_path / "out",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        wait_for(lambda: any(tmp_path.glob("out/*/*")), "the first moment")
        os.killpg(process.pid, how)
        assert "Traceback" not in process.stderr.read()
    left = os.listdir(tmp_path / "out")
    if how == signal.SIGINT:
        assert (process.returncode, left) == (130, [])
    else:
        assert [name[0] for name in left] == ["."]


@pytest.mark.parametrize("command", [["highlights", "Grace"], ["clips", "Grace"], ["subtitles"], ["sidecars"]])
def test_an_empty_out_is_refused(indexed, tmp_path, command):
    assert "Name a folder" in run("export", *command, "--out", "", cwd=tmp_path, status=2).stderr


def test_another_kind_of_file_is_not_taken_for_a_folder(indexed, tmp_path):
    assert "Name it out.mp4" in run("export", "highlights", "Grace", "--out", "out.txt", cwd=tmp_path, status=2).stderr
