import numpy as np
import pytest

from streamproc.recognition import rb
from streamproc.recognition.rb.threshold import on_common_scale
from streamproc.settings.rb import RARE_SCORE, RARE_SHARE, USUAL_SCORE


@pytest.mark.parametrize("whiten", [True, False])
def test_the_learned_threshold_holds_for_people_never_seen(world, whiten):
    model = rb.train(world.photos(range(100)), "lbp", "pca-cosine", whiten)
    gallery, probes = (world.photos(range(first, first + 100))._replace(owners=np.arange(400)) for first in (100, 200))
    scores = rb.RBRecogniser(model, gallery).scores(probes)
    assert model["usual"] == pytest.approx(np.median(scores), abs=float(scores.std()) / 2)
    assert RARE_SHARE / 20 < np.mean(scores > model["threshold"]) < 2 * RARE_SHARE


def test_the_common_scale_keeps_the_order_and_pins_two_scores():
    model = {"usual": np.array(0.9), "threshold": np.array(0.98)}
    common = on_common_scale(model, np.array([-1, 0.9, 0.98, 0.99, 1], np.float32))
    assert common[1:3] == pytest.approx([USUAL_SCORE, RARE_SCORE], abs=1e-5)
    assert np.all(np.diff([-1, *common, 1]) > 0)


def test_a_small_reference_set_is_more_cautious(world, monkeypatch):
    small, large = (world.photos(range(count)) for count in (20, 60))
    cautious = [rb.train(photos, "lbp", "pca-cosine")["threshold"] for photos in (small, large)]
    monkeypatch.setattr("streamproc.settings.rb.CAUTION_BY_PEOPLE", ((0, 1), (1, 1)))
    assert rb.train(small, "lbp", "pca-cosine")["threshold"] < cautious[0] - 0.03
    assert rb.train(large, "lbp", "pca-cosine")["threshold"] == cautious[1]
