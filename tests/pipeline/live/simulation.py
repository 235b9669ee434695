"""A camera's reader in simulated time."""

import threading
from types import SimpleNamespace
from unittest import mock

from streamproc.config.cameras import Camera
from streamproc.media.frame import Frame
from streamproc.pipeline.live import camera
from streamproc.pipeline.live.messages import Report


def visits_in(pictures, search, describe):
    """The track of each visit. `pictures` are times, each with an image or, while the camera is away, None."""
    now, arrived, sent = [0.0], [], []
    clock = SimpleNamespace(time=lambda: now[0], monotonic=lambda: now[0], thread_time=float)
    receiver = SimpleNamespace(has_ended=False, problem=None, connections=1, take=lambda _: [])
    pacer = SimpleNamespace(lag=0.0, frames=lambda *_: arrived)
    with mock.patch.multiple(camera, time=clock, Receiver=lambda *_: receiver, Pacer=lambda *_, **__: pacer):
        reader = camera.CameraReader(
            "hall", Camera(url="rtsp://hall"), search, describe, sent.append, threading.Event()
        )
        for now[0], image in pictures:
            arrived[:] = [] if image is None else [Frame.of(image, now[0])]
            reader.step()
        reader.close()
    return [message.track for message in sent if isinstance(message, Report) and message.closed]
