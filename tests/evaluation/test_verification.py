from streamproc.choice import Choice
from streamproc.evaluation.pairs import Pair
from streamproc.evaluation.verification import verify


def test_a_pair_falls_in_the_band_of_its_more_turned_face(shot):
    shots = a, a_turned, b, no_face = shot(1), shot(1, yaw=-80, crops=2), shot(2), shot(1, crops=0)
    listed = [(a, a_turned, True, "x"), (a, b, False, "x"), (a, no_face, True, "x")]
    listed += [(a_turned, a, True, "y"), (b, a_turned, False, "y")]
    pairs = [Pair(first.path, second.path, *rest) for first, second, *rest in listed]
    report = verify(Choice(), pairs, {one.path: one for one in shots}, None)

    assert (report.pairs, report.no_face, report.accuracy, report.by_fold) == (5, 1, 0.8, {"x": 2 / 3, "y": 1})
    assert (report.roc.false_accepts, report.roc.true_accepts) == ([0, 0, 1, 1], [0, 2 / 3, 2 / 3, 1])
    assert {band: (rates.pairs, rates.accuracy, rates.auc) for band, rates in report.by_yaw.items()} == {
        "0-15": (1, 1, None),
        "76-90": (3, 1, 1),
        "unknown": (1, 0, None),
    }
