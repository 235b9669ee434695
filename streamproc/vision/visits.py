"""A camera's tracks, joined into visits: someone who looks away for a moment has not left."""

from dataclasses import dataclass, field, replace

import numpy as np

from streamproc import settings
from streamproc.media.frame import Frame
from streamproc.media.jpeg import to_jpeg
from streamproc.settings import live
from streamproc.vision.crop import Crop, best_spread, is_compatible
from streamproc.vision.track import Picture, Track, TrackChange, Waypoint


@dataclass(eq=False)
class Visit:
    key: str
    track: Track
    """All of it so far."""
    frame: Frame
    """That of the best crop."""
    following: str | None
    """The key of the track that it is in now, if any."""
    past: Track | None = None
    absorbed: list[str] = field(default_factory=list)
    """The latest visits that were told of, and then turned out to be this one."""
    revision: int = 0
    due: float | None = 0.0
    """When its changes should be told."""
    told: float = 0.0

    def grow(self, change: TrackChange) -> None:
        before, track = self.track, change.track
        if track.best.quality > before.best.quality:
            self.frame = change.frame
        whole = self.past.joined(track) if self.past else track
        self.track = replace(whole, crops=_one_for_each_view(before.crops + track.crops, whole.crops))
        self.past, self.following = (self.track, None) if change.ended else (self.past, change.key)
        # Someone who sits for hours is told of ever more rarely, unless there is a new view of them.
        pause = min((whole.end - whole.start) * live.REPORT_PAUSE_SHARE, live.LONGEST_REPORT_PAUSE_S)
        self.due = 0.0 if self.due == 0 or _has_better_view(self.track, before) else self.told + pause

    def with_whole_frame(self) -> Track:
        jpeg = to_jpeg(self.frame.image(), live.BEST_FRAME_JPEG_QUALITY)
        return replace(self.track, picture=Picture(jpeg, self.track.picture.frame_size))


class Visits:
    def __init__(self, gap: float) -> None:
        self._gap = gap
        self.open: list[Visit] = []

    def take(self, change: TrackChange) -> None:
        visit = next((visit for visit in self.open if visit.following == change.key), None)
        if earlier := None if visit and visit.past else self._left_by(change.track):
            if visit:
                self.open.remove(visit)
                earlier.absorbed = [*earlier.absorbed, visit.key][-live.MOST_ABSORBED :]
            visit, earlier.due = earlier, 0.0 if visit else earlier.due
        if not visit:
            self.open.append(visit := Visit(change.key, change.track, change.frame, change.key))
        visit.grow(change)

    def path_of(self, key: str) -> list[Waypoint]:
        """The whole path of the visit that this track is in; none, if it is too doubtful to be in one."""
        return next((visit.track.path for visit in self.open if visit.following == key), [])

    def let_go(self) -> None:
        """Their tracker is gone."""
        for visit in self.open:
            visit.past, visit.following = visit.track, None

    def close(self, now: float) -> list[Visit]:
        """Those whose face has been gone for the gap."""
        closed = [visit for visit in self.open if not visit.following and now - visit.track.end > self._gap]
        self.open = [visit for visit in self.open if visit not in closed]
        return closed

    def _left_by(self, track: Track) -> Visit | None:
        """The visit, now out of sight, that shows the same face."""
        scores = {
            visit: float(_pooled(visit.track) @ _pooled(track))
            for visit in self.open
            if not visit.following
            and -settings.LOOK_INTERVAL_S <= track.start - visit.track.end <= self._gap
            and is_compatible(track.best, visit.track.crops)
        }
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] >= live.SAME_VISIT_SIMILARITY else None


def _pooled(track: Track) -> np.typing.NDArray[np.float32]:
    total: np.typing.NDArray[np.float32] = np.sum([crop.descriptor for crop in track.crops], axis=0)
    return total / np.linalg.norm(total)


def _best_by_view(crops: list[Crop]) -> dict[int, Crop]:
    return {crop.view: crop for crop in sorted(crops, key=lambda crop: crop.quality)}


def _one_for_each_view(seen: list[Crop], spread: list[Crop]) -> list[Crop]:
    """And others from `spread` while there are few, since a name rests on several."""
    kept = list(_best_by_view(seen).values())
    others, room = [crop for crop in spread if crop not in kept], settings.CROPS_PER_TRACK - len(kept)
    return sorted(kept + (best_spread(others, room) if others and room > 0 else []), key=lambda crop: crop.time)


def _has_better_view(track: Track, before: Track) -> bool:
    known = {view: crop.quality for view, crop in _best_by_view(before.crops).items()}
    return any(crop.quality > live.BETTER_VIEW * known.get(crop.view, 0) for crop in track.crops)
