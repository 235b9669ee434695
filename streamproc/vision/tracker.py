"""Following faces through a stream of frames."""

from collections import deque
from collections.abc import Iterable, Set

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.vision.face import Face
from streamproc.vision.scout import UPRIGHT_ONLY, Scout
from streamproc.vision.search import FaceSearch, distinct, is_near
from streamproc.vision.sighting import Describe, Sighting
from streamproc.vision.thumbnail import Thumbnail
from streamproc.vision.track import TrackChange, Waypoint
from streamproc.vision.trail import Trail


class Tracker:
    """Takes one frame at a time, and tells of the tracks that started, gained a crop or ended.

    It looks at about five frames a second: at each known face in a small window, and less often
    at the whole frame for new ones. The frames in between are held for a moment, to find just
    when a face came or went. A cut ends every track.
    """

    def __init__(
        self, search: FaceSearch, describe: Describe, hurry: bool = False, tilts: Set[int] = UPRIGHT_ONLY
    ) -> None:
        """With `hurry`, as for a camera, a new face is described at once, and tracks are told of before they end."""
        self._search, self._describe, self._hurry = search, describe, hurry
        self.scout = Scout(search, tilts)
        self.looks = 0
        self._trails: list[Trail] = []
        self._changes: list[TrackChange] = []
        self._recent: deque[Frame] = deque()
        """The latest frames of this shot."""
        self._shot_start = 0.0
        self._looked: tuple[float, Thumbnail] | None = None

    def update(self, frame: Frame) -> list[TrackChange]:
        self._remember(frame)
        if not self._looked:
            self._shot_start = frame.time
        if not self._looked or self._is_time_to_look(self._looked[0], frame.time):
            self._advance(frame)
        return self._take_changes()

    def finish(self, end: float) -> list[TrackChange]:
        """End the tracks that are still open; the last frame leaves the screen at `end`."""
        if self._looked and self._recent[-1].time > self._looked[0]:
            self._advance(self._recent[-1])
        self._end_shot(end)
        return self._take_changes()

    def in_view(self) -> dict[str, Waypoint]:
        """Where each face was at the latest look, by its track's key."""
        return {trail.key: Waypoint(trail.seen, trail.box) for trail in self._trails if not trail.is_lost}

    def sees_nobody(self, frame: Frame) -> bool:
        """In the latest frame, or in one that is still to come."""
        return not self._trails and self.scout.finds_nobody(frame)

    def _take_changes(self) -> list[TrackChange]:
        changes = self._changes.copy()
        self._changes.clear()
        return changes

    def _is_time_to_look(self, last: float, now: float) -> bool:
        is_calm = not self._hurry and all(trail.is_calm for trail in self._trails)
        interval = settings.CALM_LOOK_INTERVAL_S if is_calm else settings.LOOK_INTERVAL_S
        return now - last >= interval or last < self.scout.next_scan <= now

    def _remember(self, frame: Frame) -> None:
        self._recent.append(frame)
        room = max(settings.LEAST_HELD_FRAMES, settings.HELD_BYTES // sum(plane.nbytes for plane in frame.planes))
        while len(self._recent) > room or (
            len(self._recent) > 2 and self._recent[0].time < frame.time - settings.HELD_S
        ):
            self._recent.popleft()

    def _advance(self, frame: Frame) -> None:
        thumbnail = Thumbnail(frame)
        shift = thumbnail.shift_from(self._looked[1]) if self._looked else (0.0, 0.0)
        if shift is None:
            self._end_shots_at_cuts()
        self._look(frame, thumbnail, shift or (0.0, 0.0))

    def _end_shots_at_cuts(self) -> None:
        """Go frame by frame from the last look: what seemed a cut may be a fast pan."""
        assert self._looked
        before, earlier = self._looked
        previous = None
        for frame in [frame for frame in self._recent if frame.time > before]:
            thumbnail = Thumbnail(frame)
            if thumbnail.shift_from(earlier) is None:
                if previous:
                    self._assign(previous, self._near_trails(previous, (0.0, 0.0)))
                self._shot_start = _change_between(before, frame.time)
                self._end_shot(self._shot_start)
                self._recent = deque(later for later in self._recent if later.time >= frame.time)
            previous, before, earlier = frame, frame.time, thumbnail

    def _end_shot(self, end: float) -> None:
        for trail in self._trails:
            if not trail.is_lost:
                trail.end = end
            trail.close()
        self._trails = []
        self.scout.begin_shot()

    def _look(self, frame: Frame, thumbnail: Thumbnail, shift: tuple[float, float]) -> None:
        faces = self._near_trails(frame, shift)
        someone_left = len(faces) < sum(not trail.is_lost for trail in self._trails)
        faces += self.scout.new_faces(frame, thumbnail, faces, urgent=someone_left)
        for sighting in self._assign(frame, faces):
            if sighting.face.score >= settings.NEW_FACE_SCORE:
                self._start_trail(sighting)
        for trail in [trail for trail in self._trails if trail.is_lost]:
            if frame.time - trail.seen > settings.LONGEST_LOSS_S:
                self._trails.remove(trail)
                trail.close()
        self._looked, self.looks = (frame.time, thumbnail), self.looks + 1

    def _near_trails(self, frame: Frame, shift: tuple[float, float]) -> list[Face]:
        faces = []
        for trail in self._trails:
            face = trail.unmoved_in(frame)
            if not (face and self._search.is_usable(face, frame)):
                face = self._search.near(frame, trail.expected(frame.time), trail.tilt)
            if not face and not trail.is_lost:
                # The face stopped, or the camera jerked.
                face = self._search.near(frame, trail.box.shifted(*shift), trail.tilt)
            if face:
                faces.append(face)
        return distinct(faces)

    def _assign(self, frame: Frame, faces: list[Face]) -> list[Sighting]:
        """Give each face to the trail that it continues, nearest first; return the others."""
        free = [self._sighting(frame, face) for face in faces]
        waiting = list(self._trails)
        pairs = [
            (min(expected.distance(sighting.face.box), trail.box.distance(sighting.face.box)), trail, sighting)
            for trail, expected in ((trail, trail.expected(frame.time)) for trail in waiting)
            for sighting in free
            if is_near(expected, sighting.face.box, settings.FAR_REACH_FACES)
        ]
        for distance, trail, sighting in sorted(pairs, key=lambda pair: (pair[1].is_lost, pair[0])):
            if trail not in waiting or sighting not in free:
                continue
            in_doubt = (
                trail.is_lost
                or distance > settings.REACH_FACES
                or sighting.change_from(trail.last.look) > settings.SUDDEN_CHANGE
                or any(s is sighting and t is not trail and d < distance + settings.CROSSING_FACES for d, t, s in pairs)
            )
            if in_doubt and not trail.is_same_person(sighting):
                continue
            trail.add(sighting, described=in_doubt)
            waiting.remove(trail)
            free.remove(sighting)
        for trail in waiting:
            if not trail.is_lost:
                self._lose(trail, frame)
        return free

    def _lose(self, trail: Trail, now: Frame) -> None:
        """Find the last frame that still shows the face."""
        between = [frame for frame in self._recent if trail.seen < frame.time < now.time]
        found, missed = self._follow(trail.last, between)
        for sighting in found:
            trail.add(sighting)
        trail.lose(_change_between(trail.seen, now.time if missed is None else missed))

    def _start_trail(self, sighting: Sighting) -> None:
        """Begin at the first frame that shows the face, which may be before the scan that found it."""
        box, now = sighting.face.box, sighting.frame.time
        # Frames in which another trail held this spot belong to that trail.
        taken = max((t.seen for t in self._trails if t.is_lost and is_near(t.box, box)), default=float("-inf"))
        earlier = [frame for frame in reversed(self._recent) if taken < frame.time < now]
        found, missed = self._follow(sighting, earlier)
        first, *rest = [*reversed(found), sighting]
        if missed is not None:
            start = _change_between(missed, first.frame.time)
        else:
            start = (
                self._shot_start if first.frame.time - self._shot_start < settings.LOOK_INTERVAL_S else first.frame.time
            )
        trail = Trail(first, max(start, min(taken, first.frame.time)), self._changes.append, self._hurry)
        for later in rest:
            trail.add(later)
        self._trails.append(trail)

    def _follow(self, last: Sighting, frames: Iterable[Frame]) -> tuple[list[Sighting], float | None]:
        """The sightings of a face from frame to frame, and the time of the first frame without it."""
        found: list[Sighting] = []
        for frame in frames:
            face = self._search.near(frame, last.face.box, last.face.tilt)
            sighting = face and self._sighting(frame, face)
            if not sighting or self._has_changed(last, sighting):
                return found, frame.time
            found.append(sighting)
            last = sighting
        return found, None

    def _has_changed(self, last: Sighting, sighting: Sighting) -> bool:
        if sighting.change_from(last.look) <= settings.SUDDEN_CHANGE:
            return False
        # The detector's box may jump by a tenth, which changes the look too. So the old box is asked as well.
        in_place = sighting.face.box.iou(last.face.box) >= settings.WAYPOINT_IOU
        return not in_place or self._sighting(sighting.frame, last.face).change_from(last.look) > settings.SUDDEN_CHANGE

    def _sighting(self, frame: Frame, face: Face) -> Sighting:
        return Sighting(frame, face, self._search, self._describe)


def _change_between(earlier: float, later: float) -> float:
    """When the picture changed. Frames between close ones were skipped; a sparse frame stays until the next."""
    return max((earlier + later) / 2, later - settings.LOOK_INTERVAL_S / 2)
