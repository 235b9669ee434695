"""Real servers for tests, on loopback."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from sample.model_copies import ROOT
from tests.support import need

_PATH = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(ROOT / ".cache" / "programs" / "bin")])


def program(name):
    """Its path. Without it the test skips, or in CI fails."""
    need(found := shutil.which(name, path=_PATH), f"the program {name}")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, what="a condition", seconds=60):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.05)
    return value


class Server:
    """A program that can be killed and started again on the same port."""

    def __init__(self, port, name, *arguments, folder=None):
        self.port, self._command, self._folder = port, [program(name), *map(str, arguments)], folder
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            self._command, cwd=self._folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        wait_for(lambda: is_listening(self.port) or self.process.poll() is not None, f"{self._command[0]} to listen")
        assert self.process.poll() is None, f"{self._command} has exited"
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


@contextmanager
def redis_server(password=None):
    port = free_port()
    login = ["--requirepass", password] if password else []
    with Server(port, "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", *login) as server:
        server.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{port}"
        yield server
