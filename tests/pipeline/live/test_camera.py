import cv2
import numpy as np
import pytest

from sample.clips import Visit, backdrop
from sample.portraits import eileen, grace
from streamproc.pipeline.jobs import networks
from streamproc.pipeline.tools import Tools
from streamproc.settings import live
from tests.pipeline.live.simulation import visits_in


def hall(time):
    """A poster of Grace, which is hidden, in the dark and off the air in turn. Then Eileen stands before it."""
    if 30 <= time < 37:
        return None
    picture = backdrop(0, (320, 180)).copy()
    picture[45:135, 115:205] = cv2.resize(grace().head, (90, 90), interpolation=cv2.INTER_AREA)
    picture[:, : round(np.interp(time, [8, 11, 17, 20], [0, 220, 220, 0]))] = 60
    Visit(eileen().head, 40, 50, height=0.5).draw(picture, time)
    return cv2.convertScaleAbs(picture, alpha=0 if 22 <= time < 28 else 0.4 if time > 28 else 1)


def test_a_poster_makes_one_short_visit_and_hides_nobody(models, monkeypatch):
    monkeypatch.setattr(live, "FIXTURE_AFTER_S", (4, 3600))
    search, sface = networks(Tools(models))
    described = []

    def describe(crop):
        described.append(crop.time)
        return sface(crop)

    visits = visits_in(((time, hall(time)) for time in np.arange(0, 54, 0.2).tolist()), search, describe)
    assert [(visit.start, visit.end) for visit in visits] == [
        pytest.approx(span, abs=0.8) for span in ((0, 4), (40, 50))
    ]
    assert not [time for time in described if 20 < time < 40 or time > 50.1]
