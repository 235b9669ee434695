"""Faces that belong to the room: on a poster, in a frame, of a statue."""

from collections.abc import Iterable
from dataclasses import dataclass

from streamproc import settings
from streamproc.geometry import Box
from streamproc.media.frame import Frame
from streamproc.settings import live
from streamproc.vision.imprint import Imprint
from streamproc.vision.track import Track, Waypoint


@dataclass(eq=False)
class _Suspect:
    """A place where a face was seen. It is timed by its pixels, since the detector may find it only now and then."""

    imprint: Imprint
    patience: float
    """How long it must stay unmoved."""
    seen: float
    """When it last was."""
    credit: float = 0.0
    """The time unmoved, less a multiple of the time in which a face showed here with another picture."""

    def check(self, frame: Frame, has_face: bool, elapsed: float) -> None:
        state = self.imprint.check(frame)
        if state == "unmoved":
            self.seen, self.credit = frame.time, self.credit + elapsed
        elif state == "changed" and has_face:
            self.credit -= live.CHANGE_WEIGHT * elapsed


class Fixtures:
    """Learns them from one camera. A face is ignored only in those frames that show a fixture's own picture."""

    def __init__(self) -> None:
        self._known: list[Imprint] = []
        """The one that showed last comes first."""
        self._suspects: list[_Suspect] = []
        self._checked = float("-inf")

    def include(self, box: Box, frame: Frame) -> bool:
        fixture = next((known for known in self._known if known.is_at(box) and known.shows_in(frame)), None)
        if fixture:
            self._known.remove(fixture)
            self._known.insert(0, fixture)
        return fixture is not None

    def may_explain(self, track: Track) -> bool:
        """Someone who passes may hide more than half of a fixture for a moment, and leave enough for the detector."""
        return track.end - track.start < live.FIXTURE_DOUBT_S and any(
            all(known.box.intersection(at.box).area > settings.SAME_FACE_COVER * at.box.area for at in track.path)
            for known in self._known
        )

    def learn(self, frame: Frame, faces: Iterable[tuple[Box, list[Waypoint]]]) -> None:
        """`faces` are those in view, each with its path so far."""
        elapsed = abs(frame.time - self._checked)
        if elapsed < live.FIXTURE_CHECK_S:
            return
        faces = list(faces)
        for suspect in self._suspects:
            has_face = any(suspect.imprint.is_at(box) for box, _ in faces)
            if has_face or suspect.seen == self._checked:
                suspect.check(frame, has_face, min(elapsed, live.BLIND_S))
        for box, path in faces:
            self._suspect(frame, box, has_travelled=any(box.distance(at.box) > live.TRAVELLED_FACES for at in path))
        for suspect in [suspect for suspect in self._suspects if suspect.credit >= suspect.patience]:
            self._suspects.remove(suspect)
            self._known.insert(0, suspect.imprint)
        self._suspects.sort(key=lambda suspect: -suspect.seen)
        del self._suspects[live.MOST_FIXTURES :], self._known[live.MOST_FIXTURES :]
        self._checked = frame.time

    def _suspect(self, frame: Frame, box: Box, has_travelled: bool) -> None:
        """Begin timing the face, or begin again if it has stirred. Each sign of life earns it more patience."""
        here = [suspect for suspect in self._suspects if suspect.imprint.is_at(box)]
        if any(suspect.credit > live.STIRRED_BELOW_S for suspect in here):
            return
        self._suspects = [suspect for suspect in self._suspects if suspect not in here]
        least, most = live.FIXTURE_AFTER_S
        earned = max((live.PATIENCE_GROWTH * suspect.patience for suspect in here), default=least)
        self._suspects.append(_Suspect(Imprint(frame, box), most if has_travelled else min(earned, most), frame.time))
