import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from sample.clips import Visit, frames
from sample.portraits import eileen, grace

STREAMPROC = [sys.executable, "-m", "streamproc"]


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def run(*arguments, status=0, **options):
    """Run the command as a user would. No input may end in a traceback."""
    options.setdefault("input", "")
    done = subprocess.run([*STREAMPROC, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def save_photo(path, image):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix.lower(), np.ascontiguousarray(image))[1].tobytes())
    return path


def both(eileen_height=0.45):
    """A picture with Grace on the left and Eileen on the right."""
    visits = [Visit(grace().head, 0, 1, (0.3, 0.5)), Visit(eileen().head, 0, 1, (0.7, 0.5), height=eileen_height)]
    return next(frames(visits, 1, size=(960, 540)))


def spans(appearances):
    return [(appearance.person, appearance.start, appearance.end) for appearance in appearances]


def about(*expected, within=0.15):
    """Compares equal to `spans` whose times are this close."""
    return [(name, pytest.approx(start, abs=within), pytest.approx(end, abs=within)) for name, start, end in expected]


def difference(a, b):
    """The mean difference of two pictures of one shape, in grey levels."""
    assert a.shape == b.shape
    return np.abs(a.astype(int) - b).mean()
