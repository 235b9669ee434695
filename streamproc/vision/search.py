"""Where in a frame, and at what scale and angle, the detector looks."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.vision.face import Face
from streamproc.vision.pose import roll
from streamproc.vision.thumbnail import Motion
from streamproc.vision.view import Detector, View
from streamproc.vision.zones import Zones


class FaceSearch:
    """A coarse scan proposes faces; a window cut from the full-resolution frame judges each."""

    def __init__(self, detector: Detector, zones: Zones | None = None) -> None:
        self._detector, self._zones = detector, zones

    def limited_by(self, zones: Zones) -> "FaceSearch":
        return FaceSearch(self._detector, zones)

    def everywhere(self, frame: Frame, longest_side: int, known: Iterable[Face] = (), tilt: int = 0) -> list[Face]:
        """The faces in the frame, scanned at `longest_side` pixels, other than the `known` ones."""
        return self._judged(frame, self._proposed(frame, longest_side, tilt), known)

    def where_changed(
        self, frame: Frame, change: Motion, longest_side: int, known: Iterable[Face], tilt: int = 0
    ) -> list[Face]:
        """As `everywhere`. If little has changed, as under a fixed camera, only that part is scanned."""
        view = _view_of_part(frame, change.area, longest_side, tilt)
        found = (
            self._within(frame, view, settings.PROPOSAL_SCORE) if view else self._proposed(frame, longest_side, tilt)
        )
        return self._judged(frame, [face for face in found if change.touches(face.box)], known)

    def near(self, frame: Frame, box: Box, tilt: float = 0.0) -> Face | None:
        """The face of about this size that is nearest to `box`, if there is one close by."""
        face = self._nearest(frame, box, settings.WINDOW_FACES, tilt)
        if face and face.score >= settings.CROP_SCORE:
            return face
        # A profile, or a face at the frame's edge, scores better with less around it.
        face = self._nearest(frame, face.box if face else box, settings.TIGHT_WINDOW_FACES, tilt) or face
        if face and face.score < settings.CROP_SCORE:
            return self._uprighted(frame, face, _beside(tilt, settings.NEAR_TILT))
        return face

    def closely(self, frame: Frame, face: Face, thorough: bool = False) -> Face:
        """The same face with finer landmarks: the mean of several views, unless the first leaves no doubt."""
        first = self._again(frame, face, *settings.CLOSE_VIEWS[0])
        is_clear = first is not None and first.score >= settings.CLEAR_SCORE
        # A round head scores well at wrong angles too, so a tilt that was assumed is questioned.
        is_questioned = thorough or face.tilt
        if not is_clear and (is_questioned or not first or first.score < settings.UPRIGHT_SCORE):
            tilts = _others(face.tilt) if is_questioned else _beside(face.tilt, settings.NEAR_TILT)
            if (upright := self._uprighted(frame, face, [face.tilt, *tilts])).tilt != face.tilt:
                face, first = upright, self._again(frame, upright, *settings.CLOSE_VIEWS[0])
        first = first and self._levelled(frame, first)
        if first and is_clear and not thorough:
            return first
        others = (self._again(frame, first or face, *view) for view in settings.CLOSE_VIEWS[1:])
        views = [view for view in (first, *others) if view] or [face]
        landmarks = np.average([view.landmarks for view in views], 0, [view.score**4 for view in views])
        return replace(first or face, landmarks=landmarks.astype(np.float32))

    def _proposed(self, frame: Frame, longest_side: int, tilt: int) -> list[Face]:
        whole = View(frame.box, *frame.size_within(longest_side), tilt)
        proposals = whole.faces(frame, self._detector, settings.PROPOSAL_SCORE)[: settings.MOST_PROPOSALS]
        # The detector misses a face that fills the picture, unless it is reduced and given a margin.
        side = max(frame.width, frame.height) * settings.CLOSE_UP_MARGIN
        reduced = View(Box.around(frame.box.centre, side, side).rounded(), settings.WINDOW_PX, settings.WINDOW_PX, tilt)
        return proposals + self._within(frame, reduced)

    def _again(self, frame: Frame, face: Face, faces_wide: float, side: int, mirrored: bool) -> Face | None:
        view = View.around(face.box, faces_wide, side, face.tilt, mirrored)
        found = self._within(frame, view, settings.CROP_SCORE)
        return next((other for other in found if other.box.iou(face.box) > settings.SAME_FACE_IOU), None)

    def _judged(self, frame: Frame, proposals: list[Face], known: Iterable[Face]) -> list[Face]:
        faces = list(known)
        first_new = len(faces)
        for proposal in proposals:
            if _is_among(proposal, faces):
                continue
            face = self._nearest(frame, proposal.box, settings.TIGHT_WINDOW_FACES, proposal.tilt, settings.TILTED_SCORE)
            if face and face.score < settings.UPRIGHT_SCORE and proposal.score >= settings.TILTED_PROPOSAL_SCORE:
                face = self._uprighted(frame, face, _others(face.tilt))
            face = max(face or proposal, proposal, key=lambda face: face.score)
            if face.score >= settings.NEW_FACE_SCORE and self.is_usable(face, frame) and not _is_among(face, faces):
                faces.append(face)
        return faces[first_new:]

    def _levelled(self, frame: Frame, face: Face) -> Face:
        """The landmarks show only a part of a slight roll, which the score does not show at all."""
        left = _signed(roll(face) - face.tilt)
        if abs(left) <= settings.LEVEL_WITHIN:
            return face
        tilt = (face.tilt + float(np.interp(left, *settings.TURN_BY_ROLL))) % 360
        level = self._again(frame, replace(face, tilt=tilt), *settings.CLOSE_VIEWS[0])
        return level if level and level.score >= face.score - settings.LEVELLING_LOSS else face

    def _uprighted(self, frame: Frame, face: Face, tilts: Iterable[float]) -> Face:
        """The best of the face as it is and at these tilts. Upright is likeliest, so it wins a close call."""
        if face.box.size < settings.SMALLEST_TILTED_PX:
            return face
        turned = (
            self._nearest(frame, face.box, settings.TIGHT_WINDOW_FACES, tilt, settings.SURE_SCORE + _handicap(tilt))
            for tilt in tilts
        )
        return max([face, *filter(None, turned)], key=lambda seen: seen.score - _handicap(seen.tilt))

    def _nearest(
        self, frame: Frame, box: Box, faces_wide: float, tilt: float, least: float = settings.FOLLOW_SCORE
    ) -> Face | None:
        faces = self._within(frame, View.around(box, faces_wide, settings.WINDOW_PX, tilt), least)
        return min((f for f in faces if is_near(box, f.box)), key=lambda face: box.distance(face.box), default=None)

    def _within(self, frame: Frame, view: View, least: float = settings.FOLLOW_SCORE) -> list[Face]:
        return [face for face in view.faces(frame, self._detector, least) if self.is_usable(face, frame)]

    def is_usable(self, face: Face, frame: Frame) -> bool:
        in_view = face.box.scaled(0.5).intersection(frame.box).area > 0
        admitted = self._zones is None or self._zones.admit(face, frame)
        return face.box.size >= settings.SMALLEST_FACE_PX and in_view and admitted


def _signed(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def _handicap(tilt: float) -> float:
    return settings.TILT_GAIN * min(1.0, abs(_signed(tilt)) / settings.NEAR_TILT)


def _beside(tilt: float, degrees: float) -> list[float]:
    return [(tilt + degrees) % 360, (tilt - degrees) % 360]


def _others(tilt: float) -> list[float]:
    return [other for other in settings.TILTS if other != tilt]


def _view_of_part(frame: Frame, part: Box, longest_side: int, tilt: int) -> View | None:
    """A patch at the scale of a close scan, or else half of the frame, if either holds `part` with room around it."""
    side = max(frame.width, frame.height) * settings.PATCH_PX / settings.CLOSE_SCAN_PX
    if max(part.width, part.height) <= settings.PATCH_FILL * side and side >= settings.PATCH_PX / 2:
        return View(Box.around(part.centre, side, side).rounded(), settings.PATCH_PX, settings.PATCH_PX, tilt)
    if frame.width > frame.height and part.width <= settings.PATCH_FILL * frame.width / 2:
        half = Box.around((part.centre[0], frame.height / 2), frame.width / 2, frame.height).rounded()
        width, height = frame.size_within(longest_side)
        return View(half, max(1, width // 2), height, tilt)
    return None


def is_near(expected: Box, box: Box, reach: float = settings.REACH_FACES) -> bool:
    """Whether a face that was expected in one box can have moved to the other."""
    growth = box.size / expected.size
    return expected.distance(box) <= reach and 1 / settings.MAX_GROWTH <= growth <= settings.MAX_GROWTH


def distinct(faces: Iterable[Face]) -> list[Face]:
    """One detection of each face: the most confident."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.score):
        if not _is_among(face, kept):
            kept.append(face)
    return kept


def _is_among(face: Face, others: list[Face]) -> bool:
    return any(face.box.cover(other.box) > settings.SAME_FACE_COVER for other in others)
