"""From reports to events. It needs no library, so names keep coming while that is locked or its disk is full."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from streamproc import metrics
from streamproc.events import Event, EventKind
from streamproc.geometry import Box
from streamproc.links import link_to
from streamproc.metrics.recorder import TIME_TO_NAME
from streamproc.pipeline.live.messages import Pulse, Report
from streamproc.recognition.decision import Decision
from streamproc.settings import live


@dataclass(eq=False)
class _Appearance:
    """What has been told of someone. Several visits share one, if they get the same name."""

    key: str
    start: float
    person: int | None = None
    is_stranger: bool = False


@dataclass(eq=False)
class _Visit:
    report: Report
    decision: Decision
    seen: float
    given_up_at: float
    appearance: _Appearance | None = None


class Announcer:
    """`emit` gets each event, and the key of the visit whose track it shows. Not safe in threads."""

    def __init__(self, emit: Callable[[Event, str | None], None], clock: Callable[[], float]) -> None:
        self._emit, self._clock = emit, clock
        self.names: Mapping[int, str] = {}
        self._open: dict[str, _Visit] = {}
        self._ended: dict[str, None] = {}

    def reports(self) -> list[Report]:
        return [visit.report for visit in self._open.values()]

    def take(self, report: Report, decision: Decision) -> None:
        visit = self._open.get(report.key)
        if report.key in self._ended or (visit and visit.report.revision > report.revision):
            return
        seen, appearance = (max(visit.seen, report.track.end), visit.appearance) if visit else (report.track.end, None)
        visit = self._open[report.key] = _Visit(report, decision, seen, self._clock() + live.ORPHAN_VISIT_S, appearance)
        for key in report.absorbed:
            self._absorb(key, visit)
        self._consider(visit, is_final=report.closed)
        if report.closed:
            self._end(visit)

    def hear(self, pulse: Pulse) -> None:
        for key, visit in self._open.items():
            if key in pulse.visits:
                visit.given_up_at = self._clock() + live.ORPHAN_VISIT_S
                visit.seen = max(visit.seen, face.time if (face := pulse.visits[key]) else 0)
            elif visit.report.camera.name == pulse.camera.name and pulse.end > visit.seen:
                # Its last report is on the way, or its reader has started afresh.
                visit.given_up_at = min(visit.given_up_at, self._clock() + live.SILENT_S)

    def tick(self) -> None:
        for visit in list(self._open.values()):
            self._consider(visit, is_final=False)
            if self._clock() > visit.given_up_at:
                self._end(visit)

    def close(self) -> None:
        for visit in list(self._open.values()):
            self._end(visit)

    def _consider(self, visit: _Visit, is_final: bool) -> None:
        status, person, score, threshold = visit.decision
        track = visit.report.track
        if status == "named" and person is not None and person in self.names:
            if is_final or score >= threshold + live.EARLY_NAME_MARGINS[: len(track.crops)][-1]:
                self._name(visit, person)
        elif status == "stranger":
            appearance = visit.appearance or self._start(visit)
            has_waited = is_final or self._clock() - track.start >= live.STRANGER_AFTER_S
            if has_waited and not appearance.is_stranger and appearance.person is None:
                appearance.is_stranger = True
                self._tell("stranger", visit)

    def _name(self, visit: _Visit, person: int) -> None:
        if visit.appearance and visit.appearance.person == person:
            return
        camera = visit.report.camera.name
        others = (other.appearance for other in self._open.values() if other.report.camera.name == camera)
        present = next((appearance for appearance in others if appearance and appearance.person == person), None)
        if present or (visit.appearance and visit.appearance.person is not None):
            self._leave(visit)
        if present:
            visit.appearance = present
            return
        (visit.appearance or self._start(visit)).person = person
        TIME_TO_NAME.observe(self._clock() - visit.report.track.start)
        self._tell("named", visit)

    def _start(self, visit: _Visit) -> _Appearance:
        visit.appearance = _Appearance(visit.report.key, visit.report.track.start)
        self._tell("started", visit)
        return visit.appearance

    def _absorb(self, key: str, into: _Visit) -> None:
        self._remember(key)
        if part := self._open.pop(key, None):
            into.appearance = into.appearance or part.appearance
            self._leave(part)

    def _end(self, visit: _Visit) -> None:
        del self._open[visit.report.key]
        self._remember(visit.report.key)
        metrics.DECISIONS.labels(visit.report.camera.name, visit.decision.status).inc()
        self._leave(visit)

    def _leave(self, visit: _Visit) -> None:
        """The appearance ends with the last of its visits."""
        if visit.appearance and not any(
            v.appearance is visit.appearance for v in self._open.values() if v is not visit
        ):
            self._tell("ended", visit)
        visit.appearance = None

    def _remember(self, key: str) -> None:
        self._ended[key] = None
        if len(self._ended) > live.REMEMBERED_VISITS:
            del self._ended[next(iter(self._ended))]

    def _tell(self, kind: EventKind, visit: _Visit) -> None:
        appearance, camera, track = visit.appearance, visit.report.camera, visit.report.track
        assert appearance
        status, person, score, _ = visit.decision
        # A name that was not announced for this appearance, or no longer holds, is not repeated.
        name = self.names.get(person or 0) if status == "named" and person == appearance.person else None
        event = Event(
            kind,
            self._clock(),
            camera.name,
            visit=appearance.key,
            person=name,
            status="unclear" if kind == "started" or (status == "named" and not name) else status,
            score=score,
            start=appearance.start,
            end=visit.seen,
            box=track.best.face.box.intersection(Box(0, 0, *track.picture.frame_size)).rounded(),
            frame_size=track.picture.frame_size,
            link=link_to(camera.link, camera.name, appearance.start, visit.seen),
            picture=track.picture.jpeg,
        )
        self._emit(event, visit.report.key)
