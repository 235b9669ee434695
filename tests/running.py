"""Our long-running programs, started as a user would start them."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.programs import free_port, wait_for
from tests.support import STREAMPROC


class Running:
    def __init__(self, *command, **options):
        self.port, self.output, self.messages = free_port(), [], []
        command = [*map(str, command), "--metrics", str(self.port)]
        self.process = subprocess.Popen(command, stdout=-1, stderr=-1, encoding="utf-8", **options)
        pairs = (self.output, self.process.stdout), (self.messages, self.process.stderr)
        self._readers = [threading.Thread(target=self._read, args=pair, daemon=True) for pair in pairs]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _read(lines, stream):
        with stream:
            for line in stream:
                lines.append(line)

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        with suppress(psutil.Error):
            for process in [*self.children(), self.process]:
                process.kill()
        self.wait()
        assert kind or "Traceback" not in self.text, self.text

    @property
    def text(self):
        return "".join(self.messages + self.output)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.wait()

    def wait(self, seconds=120):
        status = self.process.wait(seconds)
        for reader in self._readers:
            reader.join(seconds)
        return status

    def until(self, condition, seconds=90):
        def is_met():
            has_exited = not any(reader.is_alive() for reader in self._readers)
            met = condition()
            assert met or not has_exited or self.process.returncode == -signal.SIGKILL, self.text
            return met

        return wait_for(is_met, lambda: f"a condition, after:\n{self.text}", seconds)

    def says(self, words, times=1):
        self.until(lambda: self.text.count(words) >= times)

    def get(self, path):
        try:
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{self.port}{path}") as response:
                return response.status, response.read().decode()
        except HTTPError as error:
            return error.code, error.read().decode()

    def metric(self, name, **labels):
        """The sum of the matching series."""
        samples = (s for family in text_string_to_metric_families(self.get("/metrics")[1]) for s in family.samples)
        return sum(s.value for s in samples if s.name == f"streamproc_{name}" and labels.items() <= s.labels.items())


class Watcher(Running):
    def __init__(self, *arguments, prefix=(), **options):
        super().__init__(*prefix, *STREAMPROC, "watch", "--json", *arguments, **options)

    def events(self, kind=None, **fields):
        wanted = fields | ({"event": kind} if kind else {})
        return [event for event in map(json.loads, list(self.output)) if wanted.items() <= event.items()]

    def sees(self, kind, times=1, **fields):
        """Waits for the event, and gives it."""
        self.until(lambda: len(self.events(kind, **fields)) >= times)
        return self.events(kind, **fields)[times - 1]


class Worker(Running):
    def __init__(self, url, *arguments, prefix=(), **options):
        super().__init__(*prefix, sys.executable, "-m", "workers", "--redis", url, *arguments, **options)

    def __enter__(self):
        self.says("Working for")
        return self
