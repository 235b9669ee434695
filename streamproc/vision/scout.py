"""When a video's frames are scanned for new faces, and which way up."""

from collections.abc import Set
from typing import NamedTuple

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.vision.face import Face
from streamproc.vision.search import FaceSearch, distinct
from streamproc.vision.thumbnail import Motion, Thumbnail
from streamproc.vision.view import SIDEWAYS, of_certain_tilt, sideways_tilts

UPRIGHT_ONLY = frozenset({0})


class _Scan(NamedTuple):
    time: float
    thumbnail: Thumbnail | None


_NEVER = _Scan(float("-inf"), None)


class Scout:
    """Until it has seen a face, it also looks sideways now and then: footage may lack its rotation tag."""

    def __init__(self, search: FaceSearch, tilts: Set[int]) -> None:
        self._search = search
        self.tilts = tilts
        """The right angles at which it scans: these, and those of the first faces, unless one of them is upright."""
        self._last = self._last_close = _NEVER
        self._small_seen = float("-inf")
        self._next_sideways, self._has_seen_face = float("-inf"), False

    @property
    def next_scan(self) -> float:
        """From this time on, a frame is scanned if it has changed."""
        return self._last.time + settings.SCAN_INTERVAL_S

    def begin_shot(self) -> None:
        self._last = _NEVER

    def new_faces(self, frame: Frame, thumbnail: Thumbnail, known: list[Face], urgent: bool) -> list[Face]:
        """Those other than the `known`, if it is time to look for them."""
        is_close = frame.time >= self._last_close.time + settings.CLOSE_SCAN_INTERVAL_S
        if is_close and (change := thumbnail.change_from(self._last_close.thumbnail)):
            # All that has changed since either of the last scans.
            change = change.joined(thumbnail.change_from(self._last.thumbnail))
            self._last = self._last_close = _Scan(frame.time, thumbnail)
            return self._scan(frame, change, settings.CLOSE_SCAN_PX, known)
        if (urgent or frame.time >= self.next_scan) and (change := thumbnail.change_from(self._last.thumbnail)):
            self._last = _Scan(frame.time, thumbnail)
            return self._scan(frame, change, self._scan_px(frame), known)
        return []

    def finds_nobody(self, frame: Frame) -> bool:
        """Whoever it does find is left for `new_faces`."""
        thumbnail = Thumbnail(frame)
        if change := thumbnail.change_from(self._last.thumbnail):
            if self._scan(frame, change, self._scan_px(frame), []):
                return False
            self._last = _Scan(frame.time, thumbnail)
        return True

    def _scan_px(self, frame: Frame) -> int:
        expects_small = frame.time < self._small_seen + settings.SMALL_FACES_SCAN_S
        return settings.SMALL_FACES_SCAN_PX if expects_small else settings.SCAN_PX

    def _scan(self, frame: Frame, change: Motion, longest_side: int, known: list[Face]) -> list[Face]:
        faces: list[Face] = []
        longest_side = _side(frame, longest_side)
        for tilt in sorted(self.tilts, reverse=True):
            faces += self._search.where_changed(frame, change, longest_side, known + faces, tilt)
        small = settings.SMALL_FACE_PX * max(frame.width, frame.height) / settings.SCAN_PX
        if any(face.box.size < small for face in of_certain_tilt(faces)):
            self._small_seen = frame.time
        if self._has_seen_face:
            return faces
        if not (certain := of_certain_tilt(known + faces)) and frame.time >= self._next_sideways:
            self._next_sideways = frame.time + settings.SIDEWAYS_INTERVAL_S
            for tilt in SIDEWAYS:
                certain += of_certain_tilt(
                    self._search.where_changed(frame, change, _side(frame, settings.SIDEWAYS_SCAN_PX), certain, tilt)
                )
            faces = distinct(faces + certain)
        self._has_seen_face = bool(certain)
        self.tilts = self.tilts | sideways_tilts(certain)
        return faces


def _side(frame: Frame, longest: int) -> int:
    """Small video is reduced too: its own size would add only faces that are too small to name."""
    reduced = round(settings.LARGEST_SCAN_SCALE * max(frame.width, frame.height))
    return min(longest, max(reduced, settings.SMALLEST_SCAN_PX))
