"""Indexing opens no network connection, in any of its processes."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import STREAMPROC, need

# Python loads this into every process. It notes any use of the network, and prevents it.
WATCHER = """
import os, sys

def note(text):
    with open(os.environ["WATCH_LOG"], "a") as log:
        print(text, file=log)

def hook(event, arguments):
    if event == "import" and arguments[0].startswith("openvino._pyopenvino"):
        note("openvino")
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname", "urllib.Request"):
        note(event)
        raise OSError("no network in this test")

sys.addaudithook(hook)
"""
CONNECT = [sys.executable, "-c", "import socket; socket.socket(type=socket.SOCK_DGRAM).connect(('127.0.0.1', 9))"]


@pytest.fixture
def new_user(tmp_path):
    """No `CI` variable and no earlier opt-out, either of which would silence OpenVINO's telemetry."""
    (tmp_path / "home").mkdir()
    return {"HOME": str(tmp_path / "home")} | {
        k: v for k, v in os.environ.items() if k.startswith(("STREAMPROC", "PATH"))
    }


@pytest.fixture
def index(home):
    return [*STREAMPROC, "index", home / "videos", "--people", home / "people"]


def test_no_python_code_uses_the_network(index, new_user, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    log = tmp_path / "log"
    watched = new_user | {"PYTHONPATH": str(tmp_path), "WATCH_LOG": str(log)}
    subprocess.run(index, env=watched, check=True)
    assert set(log.read_text().split()) == {"openvino"}
    assert list((tmp_path / "home").iterdir()) == []
    subprocess.run(CONNECT, env=watched, capture_output=True)
    assert "socket.connect" in log.read_text()


def test_no_native_code_does_either(index, new_user, tmp_path):
    need(shutil.which("strace"), "strace")

    def calls(command):
        trace = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=network", "--output", tmp_path / "trace"]
        subprocess.run([*trace, *command], env=new_user, check=True)
        return [line for line in (tmp_path / "trace").read_text().splitlines() if "AF_INET" in line]

    assert calls(index) == []
    assert calls(CONNECT) != []
