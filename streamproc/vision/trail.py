"""A track in the making: the choice of its crops, and the checks that it is one face."""

import math
from collections.abc import Callable
from typing import NamedTuple
from uuid import uuid4

import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame, Image
from streamproc.settings import live
from streamproc.vision.crop import Crop, best_spread, is_compatible, similarity
from streamproc.vision.face import Face
from streamproc.vision.sighting import Sighting, look_at
from streamproc.vision.thumbnail import likeness
from streamproc.vision.track import Picture, Track, TrackChange, Waypoint, thinned


class _Step(NamedTuple):
    waypoint: Waypoint
    look: Image


class _Checked(NamedTuple):
    crop: Crop
    look: Image


class Trail:
    """Describing a face costs as much as twenty looks at it, so one sighting in each interval is.

    Each new crop is compared with those before it. If it shows someone else, the face was swapped
    unnoticed, as in a dissolve, and the track so far ends where the look became the new one's.
    """

    def __init__(self, first: Sighting, start: float, on_change: Callable[[TrackChange], None], hurry: bool) -> None:
        """In a `hurry`, the first crops come sooner and closer together."""
        self._on_change, self._hurry = on_change, hurry
        self.key = uuid4().hex
        self.start = start
        self.end = self._interval_start = first.frame.time
        self.last = self._detected = first
        """The latest sighting, and the latest that the detector was asked for."""
        self.tilt = first.face.tilt
        self.is_lost = self._is_sure = False
        self._velocity = 0.0, 0.0
        self._path: list[Waypoint] = []
        self._unchecked: list[_Step] = []
        """The sightings since the latest crop."""
        self._candidate: Sighting | None = None
        self._latest: _Checked | None = None
        self._crops: list[Crop] = []
        self._best: Frame | None = None
        self._picture: Picture | None = None
        self.add(first)

    @property
    def seen(self) -> float:
        return self.last.frame.time

    @property
    def box(self) -> Box:
        return self.last.face.box

    @property
    def is_calm(self) -> bool:
        """Whether it may be looked at less often: it is slow, and has a clear crop."""
        is_slow = math.hypot(*self._velocity) <= settings.CALM_FACES_PER_S * self.box.size
        return is_slow and not self.is_lost and self._clarity() >= settings.CALM_CLARITY

    def unmoved_in(self, frame: Frame) -> Face | None:
        """The face as it was last detected, if its pixels have stayed the same. A doubtful one must prove itself."""
        if (
            self.is_lost
            or not self._is_sure
            or math.hypot(*self._velocity) > settings.STILL_FACES_PER_S * self.box.size
        ):
            return None
        is_same = self._detected.change_from(look_at(frame, self.box)) < settings.STILL_CHANGE
        return self.last.face if is_same else None

    def expected(self, time: float) -> Box:
        elapsed = min(time - self.seen, settings.COAST_S)
        return self.box.shifted(self._velocity[0] * elapsed, self._velocity[1] * elapsed)

    def is_same_person(self, sighting: Sighting) -> bool:
        """Ask the descriptors, when position and look cannot be trusted."""
        if not sighting.is_croppable:
            return False
        if self._has_better_candidate(sighting.quality):
            self._take_candidate()
        if not self._resembles(sighting):
            self._take_candidate()
        return self._resembles(sighting)

    def _resembles(self, sighting: Sighting) -> bool:
        known = [*self._crops, self._latest.crop] if self._latest else []
        least = np.interp(sighting.frame.time - self.seen, *settings.RESUME_SIMILARITY_BY_GAP_S)
        return bool(known and similarity(sighting.crop, known) >= least)

    def add(self, sighting: Sighting, described: bool = False) -> None:
        time, box = sighting.frame.time, sighting.face.box
        if (elapsed := time - self.seen) > 0:
            (x, y), (last_x, last_y) = box.centre, self.box.centre
            self._velocity = (x - last_x) / elapsed, (y - last_y) / elapsed
        self._unchecked.append(_Step(Waypoint(time, box), sighting.look))
        if len(self._unchecked) > settings.MOST_UNCHECKED:
            self._path = thinned([*self._path, self._unchecked.pop(0).waypoint])
        if sighting.face is not self.last.face:
            self._detected, self.tilt = sighting, sighting.face.tilt
        self.last, self.end, self.is_lost = sighting, time, False
        if described or (self._is_news(sighting) and self._rank(sighting) > self._rank(self._candidate)):
            self._candidate = sighting
        if described or time - self._interval_start >= self._crop_interval():
            self._take_candidate()

    def lose(self, end: float) -> None:
        self.end, self.is_lost = end, True
        if self._hurry:
            self._take_candidate()

    def close(self) -> None:
        while self._candidate:
            self._take_candidate()
        self._emit(self.end, self._unchecked, ended=True)

    def _has_better_candidate(self, than: float) -> bool:
        best = max([than, *(crop.quality for crop in self._crops)])
        return self._candidate is not None and self._candidate.quality > settings.BETTER_CROP * best

    def _is_news(self, sighting: Sighting) -> bool:
        """Whether it is worth a crop. A few of an unchanged face quiet the noise; more add nothing."""
        if not self._latest:
            return sighting.face.score >= settings.FIRST_CROP_SCORE
        if len(self._crops) >= settings.STILL_CROPS:
            return sighting.is_croppable and sighting.change_from(self._latest.look) >= settings.STILL_CHANGE
        return sighting.is_croppable

    def _clarity(self) -> float:
        return max((float(np.linalg.norm(crop.descriptor)) for crop in self._crops), default=0.0)

    def _rank(self, sighting: Sighting | None) -> tuple[bool, float]:
        """A look that has drifted comes first: it is a new view, or a new person."""
        return (self._has_drifted(sighting), sighting.quality) if sighting else (False, -1.0)

    def _has_drifted(self, sighting: Sighting) -> bool:
        return self._latest is not None and sighting.change_from(self._latest.look) > settings.DRIFT

    def _crop_interval(self) -> float:
        """Poor faces need more crops to pool; a face that has stayed long needs few new ones."""
        if not self._crops:
            return 0.0 if self._hurry else settings.FIRST_CROP_S
        if self.box.size < settings.TINY_FACE_PX:
            interval = settings.TINY_CROP_INTERVAL_S
        elif self._hurry:
            interval = live.FIRST_CROPS_S
        else:
            interval = float(np.interp(self._clarity(), *settings.CROP_INTERVAL_BY_CLARITY_S))
        has_drifted = self._candidate is not None and self._has_drifted(self._candidate)
        longest = settings.DRIFTED_CROP_INTERVAL_S if has_drifted else settings.LONGEST_CROP_INTERVAL_S
        return min(max(interval, (self.seen - self.start) / 3), longest)

    def _take_candidate(self) -> None:
        sighting, self._candidate, self._interval_start = self._candidate, None, self.seen
        if not sighting:
            return
        crop = sighting.crop
        if crop.face.tilt != sighting.face.tilt:
            self.tilt = crop.face.tilt
        steps = [step for step in self._unchecked if step.waypoint.time <= crop.time]
        self._unchecked = self._unchecked[len(steps) :]
        if self._latest and not is_compatible(crop, [*self._crops, self._latest.crop]):
            steps = self._split(steps, self._latest.look, crop)
        if all(crop.quality > other.quality for other in self._crops):
            self._best, self._picture = sighting.frame, None
        self._latest, self._crops = (
            _Checked(crop, sighting.look),
            best_spread([*self._crops, crop], settings.CROPS_PER_TRACK),
        )
        self._is_sure |= crop.face.score >= settings.SURE_SCORE
        self._path = thinned(self._path + [step.waypoint for step in steps])
        if self._unchecked and self.last.is_croppable and self._has_drifted(self.last):
            self._candidate = self.last
        self._emit(self.end, self._unchecked, ended=False)

    def _split(self, steps: list[_Step], old_look: Image, new: Crop) -> list[_Step]:
        """End the track among `steps`, the last of which is someone else. Gives those of the new track."""
        leaning = [likeness(step.look, old_look) - likeness(step.look, steps[-1].look) for step in steps[:-1]]
        # After a crop that showed both people, all that follows is the new one's.
        is_past_blend = self._latest is not None and _is_blend(self._latest.crop, new)
        first_new = 0 if is_past_blend else int(np.argmax(np.cumsum([0, *leaning])))
        last_old = (steps[first_new - 1].waypoint if first_new else self._path[-1]).time
        margin = min(steps[first_new].waypoint.time - last_old, settings.LOOK_INTERVAL_S) / 2
        if (before_blend := self._drop_blends(new)) is None:
            self._emit(last_old + margin, steps[:first_new], ended=True)
        else:
            self._emit(before_blend, [], ended=True)
        self.key, self.start = uuid4().hex, steps[first_new].waypoint.time - margin
        self._path, self._crops, self._is_sure = [], [], False
        return steps[first_new:]

    def _drop_blends(self, new: Crop) -> float | None:
        """In a slow dissolve the latest crops show both people. Gives the time at which the track then ends."""
        blended = min((crop.time for crop in self._crops if _is_blend(crop, new)), default=0.0)
        kept = [crop for crop in self._crops if crop.time < blended]
        if max(self._crops, key=lambda crop: crop.quality) not in kept:
            return None
        end = blended - min(blended - kept[-1].time, settings.LONGEST_CROP_INTERVAL_S) / 2
        self._crops, self._path = kept, [waypoint for waypoint in self._path if waypoint.time <= end]
        return end

    def _emit(self, end: float, steps: list[_Step], ended: bool) -> None:
        """Hand over the track, if the detector was ever sure that this is a face."""
        if self._best and self._is_sure and (ended or self._hurry):
            path = thinned(self._path + [step.waypoint for step in steps])
            self._picture = self._picture or Picture.of(self._best)
            track = Track(self.start, end, path, self._crops, self._picture)
            self._on_change(TrackChange(self.key, track, self._best, ended))


def _is_blend(crop: Crop, successor: Crop) -> bool:
    return similarity(successor, [crop]) >= settings.BLEND_SIMILARITY
