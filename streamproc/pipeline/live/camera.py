"""One camera's whole path, from its packets to its reports."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from streamproc.config.cameras import Camera
from streamproc.media.frame import Frame
from streamproc.pipeline.live.messages import About, Finished, Pulse, Report, Tally
from streamproc.pipeline.live.pacing import Pacer
from streamproc.pipeline.live.receiver import Receiver
from streamproc.pipeline.live.small_faces import SmallFaces
from streamproc.pipeline.live.spells import Spell, Spells
from streamproc.settings import live
from streamproc.vision.fixtures import Fixtures
from streamproc.vision.search import FaceSearch
from streamproc.vision.sighting import Describe
from streamproc.vision.track import Picture, TrackChange
from streamproc.vision.tracker import Tracker
from streamproc.vision.visits import Visit, Visits
from streamproc.vision.zones import Zones

Send = Callable[[Report | Pulse | Tally | Finished | str], None]
"""Text is a warning for the user."""


class CameraReader:
    def __init__(
        self,
        name: str,
        camera: Camera,
        search: FaceSearch,
        describe: Describe,
        send: Send,
        stop: threading.Event,
        hardware: str | None = None,
    ) -> None:
        self._about, self._send = About(name, camera.link, camera.visit_gap), send
        self._fixtures, self._describe = Fixtures(), describe
        self._search = search.limited_by(Zones(camera.ignore, camera.min_face, self._fixtures))
        self._counts: Counter[str] = Counter()
        self._seconds = {"decode": 0.0, "track": 0.0}
        self._new_pacer = partial(Pacer, self._counts, hardware=hardware)
        self._receiver, self._pacer = Receiver(camera, stop), self._new_pacer()
        self._tracker: Tracker | None = None
        self._visits, self._spells, self._small_faces = Visits(camera.visit_gap), Spells(time.time()), SmallFaces(name)
        self._latest: Frame | None = None
        self._connections = 1
        self._frame_rate = self._pictured = self._looked = 0.0
        self._pulsed = time.monotonic()
        self._showed_faces = False

    def step(self) -> bool:
        """Deal with what has arrived. False once a file has ended."""
        has_ended, problem = self._receiver.has_ended, self._receiver.problem
        try:
            pictures = self._look_at_arrivals()
        except Exception as error:
            # The other cameras of this process go on.
            pictures, problem = None, f"gives pictures that fail ({type(error).__name__}: {error}); please report this"
            self._tracker, self._pacer = None, self._new_pacer()
            self._visits.let_go()
        if time.monotonic() - self._looked > live.BLIND_S:
            self._end_tracks()
        before = self._spells.current
        if ended := self._spells.advance(time.time(), pictures, problem):
            self._send_pulse(ended, None)
        if self._spells.current is not before or time.monotonic() - self._pulsed >= self._pulse_interval():
            self._pulse()
        self._report(time.time())
        if has_ended:
            self.close()
            self._send(Finished(self._about.name))
        return not has_ended

    def close(self) -> None:
        self._end_tracks()
        self._report(float("inf"))
        self._pulse()

    def _look_at_arrivals(self) -> tuple[float, float] | None:
        """Gives the times of the first and last frames."""
        times, began, tracking = [], time.thread_time(), 0.0
        is_idle = not (self._tracker and self._tracker.in_view())
        arrivals = self._receiver.take(live.IDLE_ROUND_S if is_idle and not self._receiver.has_ended else 0)
        for frame in self._pacer.frames(arrivals, is_idle):
            before = time.thread_time()
            self._look_at(frame)
            times.append(frame.time)
            tracking += time.thread_time() - before
        self._seconds["track"] += tracking
        self._seconds["decode"] += time.thread_time() - began - tracking
        return (times[0], times[-1]) if times else None

    def _look_at(self, frame: Frame) -> None:
        if self._latest and not 0 < frame.time - self._latest.time < live.BLIND_S:
            self._end_tracks()
        tracker = self._tracker = self._tracker or Tracker(self._search, self._describe, hurry=True)
        self._latest, self._looked, looks = frame, time.monotonic(), tracker.looks
        self._take(tracker.update(frame))
        if tracker.looks > looks:
            in_view = tracker.in_view()
            self._counts.update(looks=1, faces=len(in_view))
            self._fixtures.learn(frame, [(face.box, self._visits.path_of(key)) for key, face in in_view.items()])

    def _end_tracks(self) -> None:
        if self._tracker and self._latest:
            self._take(self._tracker.finish(self._latest.time))
        self._tracker = None

    def _take(self, changes: list[TrackChange]) -> None:
        for change in changes:
            if self._fixtures.may_explain(change.track) and not self._visits.path_of(change.key):
                continue
            self._visits.take(change)
            self._counts["tracks"] += change.ended
            if warning := self._small_faces.warning(change):
                self._send(warning)

    def _report(self, now: float) -> None:
        for visit in self._visits.close(now):
            self._send_report(visit, closed=True)
        for visit in self._visits.open:
            if visit.due is not None and visit.due <= now:
                self._send_report(visit, closed=False)

    def _send_report(self, visit: Visit, closed: bool) -> None:
        visit.revision, visit.due, visit.told = visit.revision + 1, None, visit.track.end
        track = visit.with_whole_frame() if closed else visit.track
        self._send(Report(self._about, visit.key, visit.revision, track, closed, visit.absorbed))

    def _pulse_interval(self) -> float:
        return live.STATUS_S if self._visits.open or self._showed_faces else live.IDLE_STATUS_S

    def _pulse(self) -> None:
        now = time.monotonic()
        elapsed, self._pulsed = now - self._pulsed, now
        if elapsed >= live.STATUS_S:
            self._frame_rate = self._counts["frames"] / elapsed
        self._counts["reconnects"] = max(0, self._receiver.connections - self._connections)
        self._connections += self._counts["reconnects"]
        self._send(Tally(self._about.name, dict(self._counts), self._seconds))
        self._counts.clear()
        self._seconds = dict.fromkeys(self._seconds, 0.0)
        if self._spells.current:
            self._send_pulse(self._spells.current, self._picture(now))

    def _picture(self, now: float) -> Picture | None:
        """With faces in view, when they have just left, and now and then."""
        showed_faces, self._showed_faces = self._showed_faces, bool(self._tracker and self._tracker.in_view())
        is_due = showed_faces or self._showed_faces or not self._pictured or now - self._pictured >= live.IDLE_VIEW_S
        if not (is_due and self._latest and self._tracker):
            return None
        self._pictured = now
        return Picture.of(self._latest)

    def _send_pulse(self, spell: Spell, picture: Picture | None) -> None:
        in_view = self._tracker.in_view() if self._tracker else {}
        visits = {visit.key: in_view.get(visit.following or "") for visit in self._visits.open}
        spell.revision += 1
        state = (0.0, 0.0) if spell.problem else (self._frame_rate, self._pacer.lag)
        self._send(
            Pulse(
                self._about, spell.key, spell.revision, spell.start, spell.end, spell.problem, *state, visits, picture
            )
        )
