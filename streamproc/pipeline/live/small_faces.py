"""Noticing a camera whose faces are too small to recognise."""

from streamproc.settings import live
from streamproc.vision.track import TrackChange


class SmallFaces:
    def __init__(self, camera: str) -> None:
        self._camera = camera
        self._largest = self._seconds = 0.0
        self._warned = False

    def warning(self, change: TrackChange) -> str | None:
        """At most once, and never after a face of a good size."""
        track = change.track
        self._largest = max(self._largest, *(waypoint.box.size for waypoint in track.path))
        # Someone who is still coming closer proves nothing yet.
        if change.ended or track.end - track.start > live.SMALL_FACE_STAY_S:
            self._seconds += track.end - track.start
        if self._warned or self._largest >= live.NAMEABLE_FACE_PX or self._seconds < live.SMALL_FACE_S:
            return None
        self._warned = True
        return (
            f"Camera {self._camera}: its faces so far are at most {self._largest:.0f} pixels, and a reliable name "
            f"needs {live.NAMEABLE_FACE_PX}. If this {change.frame.width}x{change.frame.height} picture is a "
            "substream, use the main stream; else zoom in, or move the camera closer."
        )
