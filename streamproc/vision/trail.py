"""A track in the making: its sightings, the choice of its crops, and the checks that it is one face."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.vision.crop import Crop, best_spread, is_compatible, similarity
from streamproc.vision.face import Face, Floats
from streamproc.vision.quality import quality
from streamproc.vision.search import FaceSearch
from streamproc.vision.thumbnail import likeness
from streamproc.vision.track import Picture, Track, Waypoint, thinned

Describe = Callable[[Crop], Floats]
"""Gives a vector that points the same way for one person, and is longer for a clearer face."""

_LOOK_PX = 16


class Sighting:
    """A face in a frame. It is cropped and described only if someone asks."""

    def __init__(self, frame: Frame, face: Face, search: FaceSearch, describe: Describe) -> None:
        self.frame, self.face, self._search, self._describe = frame, face, search, describe
        patch = frame.region(face.box, _LOOK_PX, _LOOK_PX).astype(np.float32)
        self.look = patch - patch.mean((0, 1))

    @property
    def is_croppable(self) -> bool:
        return self.face.score >= settings.CROP_SCORE

    @cached_property
    def quality(self) -> float:
        return quality(self.frame, self.face)

    @cached_property
    def crop(self) -> Crop:
        crop = Crop.cut(self.frame, self._search.closely(self.frame, self.face))
        return replace(crop, descriptor=self._describe(crop))


class Trail:
    """Describing a face costs as much as twenty looks at it, so only the best of each while is.

    Each new crop is compared with those before it. If it shows someone else, the face was
    swapped unnoticed, as in a dissolve, and the track so far ends where the look changed most.
    """

    def __init__(self, first: Sighting, start: float, on_end: Callable[[Track], None]) -> None:
        self._on_end = on_end
        self.start = start
        self.end = self.seen = first.frame.time
        self.box = first.face.box
        self.is_lost = False
        self.look = first.look
        self._velocity = 0.0, 0.0
        self._path: list[Waypoint] = []
        self._unchecked: list[tuple[Waypoint, float]] = []
        """The sightings since the latest crop, each with how much the look changed on reaching it."""
        self._candidate: Sighting | None = None
        self._while_start = self.seen
        self._latest: Crop | None = None
        self._crops: list[Crop] = []
        self._picture: Picture | None = None
        self.add(first)

    @property
    def has_face(self) -> bool:
        """Whether any sighting was good enough to recognise."""
        return bool(self._crops or self._candidate)

    def expected(self, time: float) -> Box:
        elapsed = min(time - self.seen, settings.COAST_S)
        return self.box.shifted(self._velocity[0] * elapsed, self._velocity[1] * elapsed)

    def change_to(self, sighting: Sighting) -> float:
        """How unlike the last sighting this one looks, from 0 to 2."""
        return 1 - likeness(self.look, sighting.look)

    def is_same_person(self, sighting: Sighting) -> bool:
        """Ask the descriptors, when position and look cannot be trusted."""
        self._take_candidate()
        assert self._latest
        return similarity(sighting.crop, [*self._crops, self._latest]) >= settings.RESUME_SIMILARITY

    def add(self, sighting: Sighting, described: bool = False) -> None:
        time, box = sighting.frame.time, sighting.face.box
        if (elapsed := time - self.seen) > 0:
            (x, y), (last_x, last_y) = box.centre, self.box.centre
            self._velocity = (x - last_x) / elapsed, (y - last_y) / elapsed
        self._unchecked.append((Waypoint(time, box), self.change_to(sighting)))
        self.end = self.seen = time
        self.box, self.look, self.is_lost = box, sighting.look, False
        if sighting.is_croppable and (not self._candidate or sighting.quality > self._candidate.quality):
            self._candidate = sighting
        if described or time - self._while_start >= self._crop_interval():
            self._take_candidate()

    def track(self) -> Track | None:
        """The track so far, if the detector was ever sure that this is a face."""
        if not self._picture or max(crop.face.score for crop in self._crops) < settings.SURE_SCORE:
            return None
        path = thinned(self._path + [waypoint for waypoint, _ in self._unchecked])
        return Track(self.start, self.end, path, self._crops, self._picture)

    def close(self) -> None:
        self._take_candidate()
        if track := self.track():
            self._on_end(track)

    def _crop_interval(self) -> float:
        """Poor faces need more crops to pool; a face that has stayed long needs few new ones."""
        if not self._crops:
            return settings.FIRST_CROP_S
        clarity = max(np.linalg.norm(crop.descriptor) for crop in self._crops)
        interval = float(np.interp(clarity, *settings.CROP_INTERVAL_BY_CLARITY_S))
        return min(max(interval, (self.seen - self.start) / 3), settings.LONGEST_CROP_INTERVAL_S)

    def _take_candidate(self) -> None:
        sighting, self._candidate, self._while_start = self._candidate, None, self.seen
        if not sighting:
            return
        crop = sighting.crop
        if self._latest and not is_compatible(crop, [*self._crops, self._latest]):
            self._split_before(crop.time)
        if all(crop.quality > other.quality for other in self._crops):
            self._picture = Picture.of(sighting.frame)
        self._latest, self._crops = crop, best_spread([*self._crops, crop], settings.CROPS_PER_TRACK)
        self._path = thinned(self._path + [waypoint for waypoint, _ in self._unchecked if waypoint.time <= crop.time])
        self._unchecked = [step for step in self._unchecked if step[0].time > crop.time]

    def _split_before(self, time: float) -> None:
        steps, end = self._unchecked, self.end
        first_new = max((i for i, step in enumerate(steps) if step[0].time <= time), key=lambda i: steps[i][1])
        self._unchecked = steps[:first_new]
        last_old = self._unchecked[-1][0].time if first_new else self._path[-1].time
        margin = min((steps[first_new][0].time - last_old) / 2, settings.LOOK_INTERVAL_S / 2)
        self.end = last_old + margin
        if track := self.track():
            self._on_end(track)
        self.start, self.end = steps[first_new][0].time - margin, end
        self._unchecked, self._path, self._crops = steps[first_new:], [], []
