"""Where in a frame, and at what scale, the detector looks."""

from collections.abc import Callable, Iterable

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame, Image
from streamproc.vision.face import Face
from streamproc.vision.zones import Zones

Detector = Callable[[Image, float], list[Face]]
"""Takes a BGR image and a least score; gives the faces, the most confident first."""


class FaceSearch:
    """A coarse scan proposes faces; a window cut from the full-resolution frame judges each."""

    def __init__(self, detector: Detector, zones: Zones | None = None) -> None:
        self._detector, self._zones = detector, zones

    def limited_by(self, zones: Zones) -> "FaceSearch":
        return FaceSearch(self._detector, zones)

    def everywhere(self, frame: Frame, longest_side: int, known: Iterable[Face] = ()) -> list[Face]:
        """The faces in the frame, scanned at `longest_side` pixels, other than the `known` ones."""
        image = frame.image(longest_side)
        height, width = image.shape[:2]
        found = self._detector(image, settings.PROPOSAL_SCORE)
        proposals = [face.placed(frame.box, width, height) for face in found[: settings.MOST_PROPOSALS]]
        # The detector misses a face that fills the picture, unless it is reduced and given a margin.
        side = max(frame.width, frame.height) * settings.CLOSE_UP_MARGIN
        proposals += self._within(frame, Box.around(frame.box.centre, side, side), settings.WINDOW_PX)
        return self._judged(frame, proposals, known)

    def where_changed(self, frame: Frame, changed: Box, known: Iterable[Face]) -> list[Face]:
        """As `everywhere`. If little has changed, as under a fixed camera, that part gets a closer and cheaper look."""
        side = max(frame.width, frame.height) * settings.PATCH_PX / settings.CLOSE_SCAN_PX
        if max(changed.width, changed.height) > settings.PATCH_FILL * side or side < settings.PATCH_PX / 2:
            return self.everywhere(frame, settings.SCAN_PX, known)
        patch = Box.around(changed.centre, side, side)
        return self._judged(frame, self._within(frame, patch, settings.PATCH_PX, settings.PROPOSAL_SCORE), known)

    def _judged(self, frame: Frame, proposals: list[Face], known: Iterable[Face]) -> list[Face]:
        faces = list(known)
        first_new = len(faces)
        for proposal in proposals:
            if not _is_among(proposal, faces):
                face = self._nearest(frame, proposal.box, settings.TIGHT_WINDOW_FACES)
                face = max(face or proposal, proposal, key=lambda face: face.score)
                if (
                    face.score >= settings.NEW_FACE_SCORE
                    and self._is_usable(face, frame)
                    and not _is_among(face, faces)
                ):
                    faces.append(face)
        return faces[first_new:]

    def near(self, frame: Frame, box: Box) -> Face | None:
        """The face of about this size that is nearest to `box`, if there is one close by."""
        face = self._nearest(frame, box, settings.WINDOW_FACES)
        if face and face.score >= settings.CROP_SCORE:
            return face
        # A profile, or a face at the frame's edge, scores better with less around it.
        return self._nearest(frame, face.box if face else box, settings.TIGHT_WINDOW_FACES) or face

    def closely(self, frame: Frame, face: Face) -> Face:
        """The same face with finer landmarks, from a larger window that it nearly fills."""
        finer = self._nearest(frame, face.box, settings.TIGHT_WINDOW_FACES, settings.CLOSE_WINDOW_PX)
        if finer and finer.score >= settings.CROP_SCORE and finer.box.iou(face.box) > settings.SAME_FACE_IOU:
            return finer
        return face

    def _nearest(self, frame: Frame, box: Box, faces_wide: float, side: int = settings.WINDOW_PX) -> Face | None:
        faces = (face for face in self._within(frame, box.square(faces_wide), side) if is_near(box, face.box))
        return min(faces, key=lambda face: box.distance(face.box), default=None)

    def _within(self, frame: Frame, area: Box, side: int, least: float = settings.FOLLOW_SCORE) -> list[Face]:
        area = area.rounded()
        found = self._detector(frame.region(area, side, side), least)
        faces = (face.placed(area, side, side) for face in found)
        return [face for face in faces if self._is_usable(face, frame)]

    def _is_usable(self, face: Face, frame: Frame) -> bool:
        in_view = face.box.scaled(0.5).intersection(frame.box).area > 0
        admitted = self._zones is None or self._zones.admit(face, frame)
        return face.box.size >= settings.SMALLEST_FACE_PX and in_view and admitted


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
