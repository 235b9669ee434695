import os
import subprocess
import sys
import zipfile

from sample.model_copies import ROOT


def test_the_wheel_runs_outside_the_checkout(home, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert (tmp_path / "site" / "streamproc" / "py.typed").exists()
    script = "import streamproc, streamproc.cli.main as cli; print(streamproc.__file__); cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "index", home / "videos" / "stills", "--people", home / "people"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.startswith(str(tmp_path / "site"))
    assert done.stdout.splitlines()[2].split()[:2] == ["Eileen", "1"]


def test_the_readmes_sample_finds_what_it_composed(tmp_path):
    command = [sys.executable, "-m", "sample", "--folder", tmp_path]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "0:01.0  0:04.0" in output
    assert "0:06.0  0:10.0" in output
    assert (tmp_path / "grace" / "contact-sheet.jpg").exists()
