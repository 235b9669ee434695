from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc.config.connections import Filters
from streamproc.outputs.notifiers.selection import Selection, warn_of_unknown_names
from tests.outputs.notifiers.support import online, visit


def admitted(events, /, **filters):
    selection = Selection(Filters(**filters))
    return [passed for event in events for passed in selection.admit(event)]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, "zoë ada stranger"),
        ({"people": ["ZOË"]}, "zoë"),
        ({"people": ["Ada"], "strangers": True}, "ada stranger"),
        ({"strangers": False}, "zoë ada"),
        ({"people": [], "strangers": True}, "stranger"),
        ({"cameras": ["yard"]}, "ada"),
        ({"cameras": ["yard"], "people": ["Zoë"]}, ""),
    ],
)
def test_a_visit_passes_whole_or_not_at_all(filters, expected):
    events = visit("Zoë", key="zoë") + visit("Ada", "yard", key="ada") + visit(key="stranger")
    assert admitted(events, **filters) == [replace(e, picture=None) for e in events if e.visit in expected.split()]


def test_a_cameras_own_events_heed_only_the_cameras_and_kinds():
    events = [online("door"), online("yard"), online("door")]
    assert admitted(events, people=[], cooldown=60, cameras=["door"]) == events[::2]
    assert admitted(events, events=["named"]) == []


def test_kinds_of_event_are_chosen_and_only_a_decision_has_a_picture():
    assert [e.kind for e in admitted(visit("Ada") + visit(), events=["stranger"])] == ["stranger"]
    assert [bool(e.picture) for e in admitted(visit("Ada"), pictures=True)] == [False, True, False]


def test_a_stranger_who_is_then_named():
    events = visit(key="one")[:2] + visit("Ada", key="one")[1:]
    assert [e.kind for e in admitted(events, people=["Ada"])] == ["started", "named", "ended"]
    assert [e.kind for e in admitted(events, people=[], strangers=True)] == ["started", "stranger", "named", "ended"]


def test_a_visit_that_was_never_decided_passes_no_filter_by_person():
    started, _, ended = visit()
    assert admitted([started, ended], people=[], strangers=True) == []
    assert len(admitted([started, ended])) == 2


def test_the_cooldown_is_for_each_person_at_each_camera_by_the_visits_own_times():
    arrivals = [("Ada", "door", 0), ("Ada", "door", 59), ("Ada", "yard", 1), ("Grace", "door", 2)]
    arrivals += [(None, "door", 3), (None, "door", 4), ("Ada", "door", 60)]
    events = [event for number, arrival in enumerate(arrivals) for event in visit(*arrival, key=f"v{number}")]
    assert [e.visit for e in admitted(events, cooldown=60)] == [f"v{n}" for n in (0, 2, 3, 4, 6) for _ in range(3)]


@given(st.lists(st.integers(0, 500), min_size=1, max_size=30).map(sorted), st.integers(1, 100))
def test_overlapping_visits_keep_the_cooldown_and_stay_whole(starts, cooldown):
    visits = [visit("Ada", start=start) for start in starts]
    passed = admitted([event for kind in zip(*visits, strict=True) for event in kind], cooldown=cooldown)
    told = [event.start for event in passed if event.kind == "named"]
    assert all(later - earlier >= cooldown for earlier, later in pairwise(told))
    assert all(any(0 <= start - one < cooldown for one in told) for start in starts)
    assert len(passed) == 3 * len({event.visit for event in passed})


def test_a_misspelt_name_is_pointed_out(indexed, caplog):
    warn_of_unknown_names("mqtt", Filters(people=["grace", "Grase"], cameras=["door", "dor"]), ["door"], indexed.folder)
    assert caplog.messages == [
        "mqtt.people: nobody named 'Grase' is enrolled so far. Check the spelling.",
        "mqtt.cameras: no camera named 'dor' is known so far. Check the spelling.",
    ]
