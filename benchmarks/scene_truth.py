"""Who is where in the composed scenes. `truth.json` has no places, so their script is drawn again."""

import importlib.util
from functools import cache
from types import ModuleType

import numpy as np

from benchmarks.harness import TOOLS, scratch
from streamproc import Appearance


def composer() -> ModuleType:
    """A fresh copy of `scenes.py`."""
    spec = importlib.util.spec_from_file_location("composer", TOOLS / "scenes.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@cache
def scripts(seed: int, kind: str) -> dict[str, list]:
    """Each video's visits."""
    tool, found = composer(), {}
    tool.render = lambda path, script, *_: found.update({path.name: script})
    cast = [tool.Actor(f"p{n:02}", np.zeros((1, 1), np.uint8), []) for n in range(1, 16)]
    with scratch() as folder:
        tool.compose(folder, cast, seed, 120, kind == "--hard")
    return found


def actor_of(seed: int, kind: str, appearance: Appearance) -> str:
    key = appearance.key_frame
    for visit in scripts(seed, kind)[appearance.source.name]:
        progress = (key.time + 1e-6 - visit.start) / (visit.end - visit.start)
        x, y, face = visit.path[0] + progress * (visit.path[1] - visit.path[0])
        if 0 <= progress < 1 and np.hypot(x - key.box.centre[0], y - key.box.centre[1]) < face:
            return visit.actor.name
    return f"stray {appearance.id}"


def visit_of(seed: int, kind: str, event: dict):
    """The visit that a camera's event shows, or None. Its times are the file's."""
    moment, centre = event["start"] + 0.3, event["box"][0] + event["box"][2] / 2
    there = [visit for visit in scripts(seed, kind)[event["source"]] if visit.start <= moment < visit.end + 0.1]
    return min(there, key=lambda visit: abs(visit.path[:, 0].mean() - centre), default=None)
