"""Compose a sample clip, then run the main job on it."""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

import cv2

from sample.clips import Visit, encode, frames
from sample.model_copies import model_copies
from sample.portraits import eileen, grace


def compose(folder: Path) -> None:
    for name, portrait in (("Eileen", eileen()), ("Grace", grace())):
        (folder / "people" / name).mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(folder / "people" / name / "portrait.jpg"), portrait.photo)
    visits = [
        Visit(grace().head, 1, 4, (0.2, 0.5), (0.4, 0.45)),
        Visit(eileen().head, 2.5, 6, (0.8, 0.5), (0.65, 0.55)),
        Visit(grace().head[:, ::-1], 6, 10, (0.65, 0.55), (0.3, 0.5), height=0.6),
    ]
    encode(folder / "videos" / "sample.mp4", frames(visits, 12, size=(1280, 720), place=lambda time: int(time >= 6)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py demo", description=__doc__)
    parser.add_argument("--test-models", action="store_true", help="use the tests' copies of the models")
    parser.add_argument("--folder", type=Path, default=Path("demo"), help="where the clip and its library go")
    arguments = parser.parse_args()
    folder = arguments.folder
    if arguments.test_models:
        os.environ["STREAMPROC_MODELS"] = str(model_copies())
    if not (folder / "videos" / "sample.mp4").exists():
        compose(folder)
    print("In the sample clip, Grace is there from 1 to 4 s and from 6 to 10 s, and Eileen from 2.5 to 6 s.")
    for command in (
        ["index", str(folder / "videos"), "--people", str(folder / "people")],
        ["find", "Grace"],
        ["keyframes", "Grace", "--out", str(folder / "grace")],
    ):
        command += ["--data", str(folder / "library")]
        print(f"\n$ streamproc {shlex.join(command)}", flush=True)
        if status := subprocess.call([sys.executable, "-m", "streamproc", *command]):
            sys.exit(status)


main()
