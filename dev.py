#!/usr/bin/env python3
"""Set up .venv from the lock file, then run one task in it. Needs only Python 3.11+ and pip.

python3 dev.py demo [--test-models]   compose a sample clip and find the people in it
python3 dev.py test [PYTEST ARGS]     run the tests
python3 dev.py lint                   run ruff, mypy and import-linter
python3 dev.py bench [NAME...]        run the benchmarks
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

# Each task's extra, and its commands. The last command gets the remaining arguments.
TASKS = {
    "demo": ("sample", [["python", "-m", "sample"]]),
    "test": ("dev", [["python", "-m", "pytest", "-n", "auto", "--maxprocesses", "4"]]),
    "lint": ("dev", [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]),
    "bench": ("dev", [["python", "-m", "benchmarks"]]),
}


def run(program: str, *arguments: str) -> None:
    if status := subprocess.call([str(BIN / program), *arguments], cwd=ROOT):
        sys.exit(status)


def install(extra: str) -> None:
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.lock"))
    stamp = VENV / f"installed-{extra}-{hashlib.sha256(inputs + bytes(ROOT)).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing streamproc[{extra}] into {VENV} ...", file=sys.stderr)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("Python could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")
    run("python", "-m", "pip", "install", "--quiet", "--constraint", "requirements.lock", "--editable", f".[{extra}]")
    stamp.touch()


def main(task: str = "", *arguments: str) -> None:
    if task not in TASKS:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("streamproc needs Python 3.11 or newer.")
    # The tasks run in the project's folder, wherever this was called from.
    if models := os.environ.get("STREAMPROC_MODELS"):
        os.environ["STREAMPROC_MODELS"] = os.path.abspath(os.path.expanduser(models))
    extra, (*commands, last) = TASKS[task]
    install(extra)
    for command in commands:
        run(*command)
    run(*last, *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
