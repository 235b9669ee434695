import numpy as np
import pytest

from streamproc.recognition.direct_handmade import HandmadeRecogniser
from streamproc.recognition.evidence import Evidence
from streamproc.settings.features import THRESHOLDS


def evidence(owners, vectors):
    return Evidence(np.array(owners), np.array(vectors, np.float32), np.zeros(len(owners)), np.ones(len(owners)))


def at(cosine):
    """A vector with this cosine to the probe."""
    return [cosine, np.sqrt(1 - cosine**2)]


def decide(features, owners, cosines):
    recogniser = HandmadeRecogniser(features, evidence(owners, [at(cosine) for cosine in cosines]))
    return recogniser.decide(evidence([9], [[5, 0]]))[9]


def test_a_score_is_the_tracks_mean_cosine_to_the_persons_nearest_sample():
    rng = np.random.default_rng(1)
    samples, crops = evidence([2, 2, 5, 7, 7, 7], rng.random((6, 30))), evidence([1, 1, 1, 4], rng.random((4, 30)))

    def score(track, person):
        theirs = samples.descriptors[samples.owners == person]
        seen = crops.descriptors[crops.owners == track]
        return np.mean([max(a @ b / np.sqrt((a @ a) * (b @ b)) for b in theirs) for a in seen])

    expected = np.array([[score(track, person) for person in (2, 5, 7)] for track in (1, 4)])
    assert HandmadeRecogniser("lbp", samples).scores(crops) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("features", THRESHOLDS)
def test_a_name_needs_a_threshold_that_rises_with_the_gallery_and_a_margin(features):
    threshold, _, margin = THRESHOLDS[features]
    enough = threshold + 1e-4
    assert decide(features, [3], [enough])[:3] == ("named", 3, pytest.approx(enough))
    assert decide(features, [3], [threshold - 1e-4])[:2] == ("unclear", 3)
    assert decide(features, range(20), [enough] + [0] * 19)[:2] == ("unclear", 0)
    assert decide(features, [3, 8], [1 - 1.1 * margin, 1])[:2] == ("named", 8)
    assert decide(features, [3, 8], [1 - 0.9 * margin, 1])[:2] == ("unclear", 8)
    assert decide(features, [8, 8], [1 - 0.9 * margin, 1])[:2] == ("named", 8)
