from importlib.util import find_spec
from pathlib import Path

import pytest

from streamproc.vision.model_files import BLAZEFACE
from tests.support import need


def need_mediapipe(models):
    if not find_spec("mediapipe"):
        pytest.skip("MediaPipe has an environment of its own: python3 dev.py mediapipe")
    routes = Path("/proc/net/route")
    need(routes.exists() and not routes.read_text().splitlines()[1:], "no route out: python3 dev.py mediapipe")
    need(BLAZEFACE.is_in(models), f"{BLAZEFACE.name} in {models}")
