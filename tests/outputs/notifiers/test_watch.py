import json
import os
import signal
import subprocess
import sys
from base64 import b64decode
from contextlib import contextmanager

import yaml

from streamproc.config import load_config
from streamproc.media.jpeg import from_jpeg
from streamproc.outputs import notifiers
from tests.outputs.notifiers.support import AWKWARD, events_in, stored
from tests.programs import wait_for
from tests.support import STREAMPROC

DOOR = "streamproc/camera/door"


@contextmanager
def watching(config):
    """Ends as in a crash."""
    process = subprocess.Popen([*STREAMPROC, "watch", "--config", config, "--jobs", "1"], start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_watch_publishes_and_after_a_crash_catches_up(indexed, picnic, broker, endpoint, tmp_path):
    indexed.rename("Grace", AWKWARD)
    receiver, file = endpoint(), tmp_path / "config.yaml"
    hook = receiver.hook | {"people": [AWKWARD], "events": ["named"], "pictures": True}
    cameras = {"door": {"url": str(picnic), "loop": True, "visit_gap": 600}}
    config = {"cameras": cameras, "metrics": "off", "mqtt": {"url": broker.url}, "webhooks": [hook]}
    file.write_text(yaml.safe_dump(config))
    with broker.subscriber() as messages, watching(file):
        wait_for(lambda: any(event["person"] == AWKWARD for event in events_in(messages)), seconds=180)
        wait_for(lambda: stored(indexed))
    broker.says("streamproc/status", b"offline")
    retained = broker.retained()
    assert AWKWARD in json.loads(retained[f"{DOOR}/present"])["people"]
    assert from_jpeg(retained[f"{DOOR}/picture"]).shape == (360, 640, 3)

    cameras["door"]["ignore"] = [[0, 0, 1, 1]]
    file.write_text(yaml.safe_dump(config))
    with watching(file):
        delivered = receiver.listen().taken(1)[0]
        broker.says("streamproc/status", b"online")
        assert json.loads(broker.retained()[f"{DOOR}/present"])["people"] == []
    assert delivered["person"] == AWKWARD
    assert from_jpeg(b64decode(delivered["picture"])).shape == (360, 640, 3)


def test_a_new_notifier_is_one_file(library, tmp_path, monkeypatch):
    (tmp_path / "bell.py").write_text("def start(config, library):\n    return library\n")
    monkeypatch.setattr(notifiers, "__path__", [*notifiers.__path__, str(tmp_path)])
    assert notifiers.start_notifiers(load_config(None), library.folder) == [library.folder]
    del sys.modules[f"{notifiers.__name__}.bell"]
