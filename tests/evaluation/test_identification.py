from streamproc.choice import Choice
from streamproc.evaluation import identification
from streamproc.evaluation.identification import identify
from streamproc.evaluation.shots import bands

NAMES = dict(enumerate("ABCDEF"))


def test_every_kind_of_outcome_is_counted_in_its_band(shot, monkeypatch):
    monkeypatch.setattr(identification, "PROBE_BATCH", 2)
    gallery = [shot(2), shot(1, crops=3), shot(3, crops=0)]
    right, wrong, unenrollable = shot(1, crops=2), shot(2, looks_like=1, yaw=-50), shot(3, yaw=50)
    faceless = [shot(1, crops=0), shot(4, crops=0)]
    strangers = [shot(4), shot(5, looks_like=2, yaw=20)]
    report = identify(Choice(), gallery, [*faceless, right, wrong, unenrollable, *strangers], None, NAMES)

    assert (report.people, report.probes, report.strangers, report.no_face) == (2, 4, 3, 2)
    assert (report.rank1, report.cmc) == (0.25, [0.25, 0.5])
    assert (report.named_right, report.named_wrong, report.missed, report.strangers_named) == (0.25, 0.25, 0.5, 1 / 3)
    assert [(one.person, one.named) for one in report.wrong_names] == [("C", "B"), ("F", "C")]
    assert {band: (rates.rank1, rates.strangers_named) for band, rates in report.by_yaw.items()} == {
        "0-15": (1, 0),
        "16-30": (None, 1),
        "46-60": (0, None),
        "unknown": (0, 0),
    }


def test_a_band_includes_its_last_degree():
    found = {band: places.tolist() for band, places in bands([15.4, 15.6, 90, float("nan"), 0]).items()}
    assert found == {"0-15": [0, 4], "16-30": [1], "76-90": [2], "unknown": [3]}
