"""Runs the command lines of deploy/ without Docker or systemd, with their paths, hosts and ports moved."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import yaml

from sample.clips import Visit, encode, frames
from sample.model_copies import ROOT
from sample.portraits import grace
from tests.programs import free_port, is_listening, program, wait_for

DEPLOY = ROOT / "deploy"
PROGRAMS = Path(sys.executable).parent


def copy_deploy(folder):
    """Without the passwords and overrides of whoever runs it from this checkout."""
    private = (line.strip("/") for line in (DEPLOY / ".gitignore").read_text().split())
    return shutil.copytree(DEPLOY, folder / "deploy", ignore=shutil.ignore_patterns(*private))


def play_file_for_cameras(config):
    """In which Grace comes and goes, again and again."""
    pictures = frames([Visit(grace().head, 0, 2)], 4, rate=5, size=(480, 270))
    video = encode(config.with_suffix(".mp4"), pictures, rate=5)
    content = yaml.safe_load(config.read_text())
    for camera in content["cameras"].values():
        camera.update(url=str(video), loop=True, visit_gap=0)
    config.write_text(yaml.safe_dump(content))


def tool(name, *arguments, **options):
    done = subprocess.run([program(name), *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


class Program:
    """One service. `moves` maps each path or address that it is given to one here; `listens_on` is moved too."""

    def __init__(self, command, environment, moves, listens_on=None):
        self.listens_on, self.port = listens_on, free_port()
        self._moves = {"0.0.0.0": "127.0.0.1", **moves} | ({str(listens_on): self.port} if listens_on else {})
        self._command = command
        self._environment = {name: self._moved(value) for name, value in environment.items()}
        self._environment["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ["PATH"]])

    def _moved(self, text):
        anything = "|".join(map(re.escape, sorted(self._moves, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)({anything})", lambda match: str(self._moves[match[0]]), text)

    def execute(self, *command):
        """Another command in the same surroundings."""
        return subprocess.run(list(map(self._moved, command)), env=self._environment, capture_output=True, text=True)

    @contextmanager
    def running(self, log):
        self._log = log
        with log.open("w") as file:
            command = list(map(self._moved, self._command))
            self.process = subprocess.Popen(command, env=self._environment, stdout=file, stderr=file, cwd=log.parent)
        try:
            wait_for(lambda: self.process.poll() is not None or is_listening(self.port), lambda: self.log, 120)
            assert self.process.poll() is None, self.log
            yield self
        finally:
            self.process.terminate()
            try:
                self.process.wait(60)
            finally:
                self.process.kill()

    @property
    def log(self):
        return self._log.read_text()

    def get(self, path, **options):
        return httpx.get(f"http://127.0.0.1:{self.port}{path}", trust_env=False, timeout=60, **options)
