from streamproc.pipeline.live.backlog import Backlog
from tests.pipeline.live.fakes import report


def held(backlog):
    return [(int(held.message.key, 16), held.message.revision) for held in backlog.held()]


def test_it_holds_each_visits_latest_until_that_is_settled_and_drops_the_oldest_when_full(caplog):
    backlog = Backlog("test", room=3 * report().size)
    for number, revision in [(1, 1), (2, 2), (2, 1), (1, 2), (3, 1)]:
        backlog.add(report(number, revision), None)
    backlog.settle(report(1).key, 1)
    assert (held(backlog), caplog.text) == ([(1, 2), (2, 2), (3, 1)], "")
    backlog.add(report(4), None)
    backlog.settle(report(3).key, 1)
    assert held(backlog) == [(2, 2), (4, 1)]
    assert "are lost" in caplog.text
