"""A reader process: it serves its cameras in turn, on one core, with one copy of the networks.

It gets its cameras on standard input, tells its parent on standard output, and stops when its input closes.
"""

import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress

from streamproc.config.cameras import Camera
from streamproc.pipeline import jobs
from streamproc.pipeline.live.camera import CameraReader, Send
from streamproc.pipeline.tools import Tools
from streamproc.settings import live


def read_cameras(tools: Tools, cameras: dict[str, Camera], send: Send, stop: threading.Event) -> None:
    search, sface = jobs.networks(tools)
    readers = [CameraReader(name, camera, search, sface, send, stop, tools.decoder) for name, camera in cameras.items()]
    while readers and not stop.is_set():
        began = time.monotonic()
        readers = [reader for reader in readers if reader.step()]
        stop.wait(began + live.ROUND_S - time.monotonic())
    for reader in readers:
        reader.close()


def _main() -> None:
    # A service manager signals every process. The parent must hear the last reports first.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # Whatever a library prints must not get into the messages.
    parent = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    stop = threading.Event()

    def send(message: object) -> None:
        pickle.dump(message, parent)
        parent.flush()

    def wait_for_parent() -> None:
        sys.stdin.buffer.read()
        stop.set()

    with suppress(BrokenPipeError, EOFError):
        tools, cameras = pickle.load(sys.stdin.buffer)
        threading.Thread(target=wait_for_parent, daemon=True).start()
        read_cameras(tools, cameras, send, stop)
    # A receiver may be waiting inside FFmpeg.
    os._exit(0)


if __name__ == "__main__":
    _main()
