#!/usr/bin/env python3
"""Set up a virtual environment from the lock files, then run one task in it. Needs only Python 3.11+ and pip.

python3 dev.py demo [--test-models]   compose a sample clip and find the people in it
python3 dev.py test [PYTEST ARGS]     run the tests
python3 dev.py lint                   run ruff, mypy and import-linter
python3 dev.py bench [NAME...]        run the benchmarks
python3 dev.py mediapipe [ARGS]       run the tests of the MediaPipe detector (Linux)
python3 dev.py mediapipe-bench [fit]  measure it beside YuNet, or fit its settings (Linux)
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
MEDIAPIPE = "dev,mediapipe"
MEDIAPIPE_TESTS = ["tests/vision/test_mediapipe.py", "tests/vision/test_mediapipe_task.py"]
# MediaPipe reports to Google, so its tasks get a network namespace with no route out.
NO_NETWORK = ["unshare", "--map-root-user", "--net"]

# Each task's extras, and its commands. The last command gets the remaining arguments.
TASKS = {
    "demo": ("sample", [["python", "-m", "sample"]]),
    # More processes than cores, since the tests of cameras mostly wait.
    "test": ("dev", [["python", "-m", "pytest", "-n", "4", "--dist", "loadfile"]]),
    "lint": ("dev", [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]),
    "bench": ("dev", [["python", "-m", "benchmarks"]]),
    "mediapipe": (MEDIAPIPE, [["python", "-m", "pytest", *MEDIAPIPE_TESTS]]),
    "mediapipe-bench": (MEDIAPIPE, [["python", "-m", "benchmarks.detectors"]]),
}


def run(folder: Path, program: str, *arguments: str, offline: bool = False) -> None:
    command = [str(folder / ("Scripts" if os.name == "nt" else "bin") / program), *arguments]
    if status := subprocess.call(NO_NETWORK + command if offline else command, cwd=ROOT):
        sys.exit(status)


def install(extras: str) -> Path:
    """The folder of an environment that has these extras."""
    folder, locks = ROOT / ".venv", ["requirements.lock"]
    if extras == MEDIAPIPE:
        # Its OpenCV overwrites ours.
        folder, locks = ROOT / ".venv-mediapipe", [*locks, "requirements-mediapipe.lock"]
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", *locks))
    stamp = folder / f"installed-{extras}-{hashlib.sha256(inputs + bytes(ROOT)).hexdigest()[:16]}"
    if stamp.exists():
        return folder
    print(f"Installing streamproc[{extras}] into {folder} ...", file=sys.stderr)
    try:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("Python could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")
    constraints = [f"--constraint={lock}" for lock in locks]
    run(folder, "python", "-m", "pip", "install", "--quiet", *constraints, "--editable", f".[{extras}]")
    stamp.touch()
    return folder


def main(task: str = "", *arguments: str) -> None:
    if task not in TASKS:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("streamproc needs Python 3.11 or newer.")
    # The tasks run in the project's folder, wherever this was called from.
    if models := os.environ.get("STREAMPROC_MODELS"):
        os.environ["STREAMPROC_MODELS"] = os.path.abspath(os.path.expanduser(models))
    extras, (*commands, last) = TASKS[task]
    offline = extras == MEDIAPIPE
    if offline and not shutil.which("unshare"):
        sys.exit("This task needs Linux's unshare, to cut MediaPipe off from the network.")
    folder = install(extras)
    for command in (*commands, [*last, *arguments]):
        run(folder, *command, offline=offline)


if __name__ == "__main__":
    main(*sys.argv[1:])
