import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from streamproc import Progress
from streamproc.cli.progress import describe
from tests.support import run

AWKWARD = '=1+1 <b>[red]"Zoë" 李/..'


def test_the_main_job(home, picnic, tmp_path):
    done = run("index", home / "videos", "--people", home / "people", "--exclude", "stills")
    assert [line.split()[:3] for line in done.stdout.splitlines()[1:]] == [["Eileen", "1", "1"], ["Grace", "2", "1"]]
    assert "real time" in done.stderr
    assert run("find", "Grace").stdout.splitlines()[1].split()[:5] == [
        "Grace",
        "2019-07-14",
        "15:30",
        "0:01.0",
        "0:04.0",
    ]
    run("keyframes", "Grace", "--out", tmp_path / "grace")
    assert len(list((tmp_path / "grace").iterdir())) == 3


def test_json_has_the_fields_of_the_contract(indexed, picnic):
    first, _ = json.loads(run("find", "Grace", "--json").stdout)
    assert (type(first["id"]), first["person"], first["source"]) == (int, "Grace", str(picnic))
    key = first["key_frame"]
    x, y, width, height = key["box"]
    assert first["start"] <= key["time"] <= first["end"]
    assert (x + width / 2, y + height / 2) == pytest.approx((0.3 * 960, 270), abs=60)
    assert abs(key["yaw"]) < 20
    assert first["score"] > 0.8
    assert Path(key["path"]).read_bytes().startswith(b"\xff\xd8")


def test_an_awkward_name_stays_text_everywhere(library, home, picnic, tmp_path):
    run("index", picnic)
    assert "2 appearances" in run("enroll", AWKWARD, home / "people" / "Grace").stderr
    assert AWKWARD in run("people").stdout
    assert json.loads(run("people", "--json").stdout)[0]["name"] == AWKWARD
    assert run("find").stdout.count(AWKWARD) == 2
    assert [row["person"] for row in json.loads(run("find", "--json").stdout)] == [AWKWARD, None, AWKWARD]
    assert [row["person"] for row in csv.DictReader(io.StringIO(run("find", AWKWARD, "--csv").stdout))] == [
        f"'{AWKWARD}"
    ] * 2
    run("keyframes", AWKWARD, "--out", tmp_path / "out")
    assert len(list((tmp_path / "out").iterdir())) == 3
    run("forget", AWKWARD, "--yes")
    assert library.people() == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_that_is_not_utf8_or_holds_escapes_works(indexed, picnic, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9 \x1b[31m%d.mp4")
    path.write_bytes(picnic.read_bytes() + b"\0\0\0\x08free")
    run("index", path)
    assert {row["source"] for row in json.loads(run("find", "--json", "--source", path).stdout)} == {str(path)}
    assert "\x1b" not in run("find").stdout
    run("keyframes", "Grace", "--source", path, "--out", tmp_path / "out")


@pytest.mark.parametrize(("answer", "status", "left"), [("", 1, 2), ("n\n", 1, 2), ("y\n", 0, 1)])
def test_forget_shows_what_it_will_erase_and_asks(indexed, answer, status, left):
    done = run("forget", "Grace", input=answer, status=status)
    assert "2 tracks" in done.stderr
    assert len(indexed.people()) == left


def test_data_may_stand_before_or_after_the_command(indexed, tmp_path):
    elsewhere = shutil.move(indexed.folder, tmp_path / "elsewhere")
    assert run("find", "--json").stdout == "[]\n"
    assert run("--data", elsewhere, "find").stdout == run("find", "--data", elsewhere).stdout != ""
    run("people", "--data", elsewhere, "rename", "Grace", "Amazing")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["find", "Grase"], 1, "Did you mean 'Grace'?"),
        (["find", "--since", "soon"], 2, "2019-07-14"),
        (["find", "--json", "--csv"], 2, "either"),
        (["keyframes", "Grace", "--out", "x", "--all", "--per-view"], 2, "either"),
        (["keyframes", "Grace", "--out", os.devnull], 1, "Cannot write"),
        (["index", "nowhere"], 1, "nowhere: it does not exist"),
        (["index", ""], 2, "Name a video"),
        (["index", ".", "--jobs", "0"], 2, "1 or more"),
        (["index", sys.executable, "--models", "none"], 1, "face_detection_yunet"),
        (["index", ".", "--data", os.devnull], 1, "cannot be used"),
        (["enroll", " ", "."], 2, "empty"),
        (["forget", "Nobody", "--yes"], 1, "Nobody named"),
    ],
)
def test_mistakes_get_a_message_and_a_status(indexed, tmp_path, arguments, status, message):
    assert message in run(*arguments, status=status, cwd=tmp_path).stderr


@pytest.mark.parametrize("command", ["find", "people", "--help"])
def test_quick_commands_load_no_heavy_library(indexed, command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "streamproc", command], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "av", "cv2", "openvino", "PIL", "streamproc.evaluation"}


def test_a_child_process_loads_neither_the_api_nor_the_library():
    code = "import sys, streamproc.pipeline.jobs; print({'streamproc.api', 'streamproc.library'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_progress_gives_a_rate_and_the_time_left():
    assert describe(Progress(1, 4, 250, 1000, 300), elapsed=30) == "25%, 1 of 4 files, 10.0x real time, 0:01:30 left"
