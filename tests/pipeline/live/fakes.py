"""Reports made by hand."""

import numpy as np

from streamproc.geometry import Box
from streamproc.pipeline.live.messages import About, Report
from streamproc.vision.crop import Crop
from streamproc.vision.face import Face
from streamproc.vision.track import Picture, Track, Waypoint

BOX = Box(10.0, 10.0, 50.0, 50.0)


def crop(time=0.0, person=0, yaw=0.0, quality=0.7):
    face = Face(BOX, np.zeros((5, 2), np.float32), 0.9)
    return Crop(time, face, yaw, quality, b"crop", 12 * np.eye(128, dtype=np.float32)[person])


def track(start=0.0, end=1.0, crops=None, jpeg=b"frame"):
    path = [Waypoint(start, BOX), Waypoint(end, BOX)]
    return Track(start, end, path, crops or [crop(start), crop(end)], Picture(jpeg, (640, 360)))


def report(number=1, revision=1, closed=False, absorbed=(), **parts):
    keys = [f"{other:032x}" for other in absorbed]
    return Report(About("door", None, 5.0), f"{number:032x}", revision, track(**parts), closed, keys)
