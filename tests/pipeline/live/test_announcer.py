import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc.pipeline.live.announcer import Announcer
from streamproc.recognition.decision import Decision
from tests.pipeline.live.fakes import crop, report

ADA, GRACE = Decision("named", 1, 0.6, 0.4), Decision("named", 2, 0.6, 0.4)
STRANGER, UNCLEAR = Decision("stranger", 1, 0.1, 0.4), Decision("unclear", 1, 0.35, 0.4)


def told(*steps):
    """Each step is a time, or a report with its decision."""
    events, now = [], [0.0]
    announcer = Announcer(lambda event, _: events.append(event), lambda: now[0])
    announcer.names = {1: "Ada", 2: "Grace"}
    for step in steps:
        if isinstance(step, tuple):
            announcer.take(*step)
        else:
            now[0] = step
            announcer.tick()
    return " ".join(f"{event.kind}:{event.person}" if event.person else event.kind for event in events)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([(report(), UNCLEAR), 9, (report(1, 2, True), UNCLEAR)], ""),
        ([(report(), STRANGER), 1.9], "started"),
        ([(report(), STRANGER), 2.1, (report(1, 2), STRANGER), 60], "started stranger"),
        ([(report(), STRANGER), 1, (report(1, 2), ADA), 9], "started named:Ada"),
        ([(report(), ADA), 9, (report(1, 2, True), STRANGER)], "started named:Ada ended"),
        ([(report(), ADA), (report(1, 2), GRACE)], "started named:Ada ended started named:Grace"),
        ([(report(crops=[crop()]), ADA._replace(score=0.44))], ""),
        ([(report(), ADA._replace(score=0.41)), 9], ""),
        ([(report(closed=True), ADA._replace(score=0.41))], "started named:Ada ended:Ada"),
        ([(report(crops=[crop()]), ADA)], "started named:Ada"),
        ([(report(1), ADA), (report(2), ADA), (report(1, 2, True), ADA)], "started named:Ada"),
        ([(report(1), ADA), (report(2), UNCLEAR), (report(1, 2, True, [2]), ADA), (report(2, 2), ADA)],
         "started named:Ada ended:Ada"),
        ([(report(), ADA), 200], "started named:Ada ended:Ada"),
    ],
)  # fmt: skip
def test_events(steps, expected):
    assert told(*steps) == expected


@given(st.lists(st.integers(1, 4), max_size=12).flatmap(lambda extra: st.permutations([4, *extra])))
def test_reports_in_any_order_and_any_number_of_times_tell_of_one_visit(revisions):
    assert told(*((report(1, revision, revision == 4), ADA) for revision in revisions)) == "started named:Ada ended:Ada"
