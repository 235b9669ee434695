import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamproc.recognition.decision import decide_without_people
from streamproc.recognition.direct import DirectRecogniser
from streamproc.recognition.evidence import Evidence

AXES = np.eye(128, dtype=np.float32)


def evidence(owners, vectors, yaw=0.0, quality=0.7, length=12):
    count = len(owners)
    return Evidence(
        np.array(owners), length * np.array(vectors, np.float32), np.full(count, yaw), np.full(count, quality)
    )


def probe(cosines, noise=127):
    """A unit vector with these cosines to the first people."""
    return np.array(cosines) @ AXES[: len(cosines)] + np.sqrt(1 - np.square(cosines).sum()) * AXES[noise]


def decide(cosines, people=5, sample_quality=0.7, **face):
    gallery = evidence(range(people), AXES[:people], quality=sample_quality)
    return DirectRecogniser(gallery).decide(evidence([9], [probe(cosines)], **face))[9]


PROFILE = {"yaw": 70, "quality": 0.45}


@pytest.mark.parametrize(
    ("cosines", "conditions", "status"),
    [
        ([0.6], {}, "named"),
        ([0.42], {}, "unclear"),  # a relative, seen well
        ([0.42], {"people": 120}, "named"),
        ([0.37], PROFILE, "named"),
        ([0.37], {**PROFILE, "people": 120}, "unclear"),
        ([0.37], {**PROFILE, "people": 20, "sample_quality": 0.3}, "unclear"),
        ([0.38, 0.3, 0.3, 0.3, 0.3], PROFILE, "unclear"),  # resembles everyone
        ([0.6, 0.58], {}, "unclear"),  # twins
        ([0.15], {}, "stranger"),
        ([0.15], PROFILE, "unclear"),
        ([0.6], {"people": 1}, "named"),
    ],
)
def test_a_name_needs_a_score_that_suits_the_view_and_the_gallery(cosines, conditions, status):
    assert decide(cosines, **conditions)[:3] == (status, 0, pytest.approx(cosines[0], abs=1e-5))


def test_pooling_names_a_track_none_of_whose_crops_would_be_named():
    assert decide([0.32], **PROFILE).status == "unclear"
    crops = evidence([9] * 4, [probe([0.32], noise) for noise in range(100, 104)], **PROFILE)
    assert DirectRecogniser(evidence(range(5), AXES[:5])).decide(crops)[9].status == "named"


@pytest.mark.parametrize(("first_yaw", "status"), [(50, "named"), (5, "unclear")])
def test_profiles_excuse_no_low_score_once_the_face_was_seen_from_the_front(first_yaw, status):
    crops = evidence([9] * 4, [probe([0.385])] * 4, quality=0.6)._replace(yaws=np.array([first_yaw, 50, -50, 60]))
    assert DirectRecogniser(evidence(range(5), AXES[:5])).decide(crops)[9].status == status


def test_one_childhood_photo_among_many_later_ones_still_finds_the_child():
    gallery = evidence([3] * 9, [AXES[0], *[AXES[1]] * 8])
    assert DirectRecogniser(gallery).decide(evidence([9], [probe([0.7])]))[9][:2] == ("named", 3)


def test_with_nobody_enrolled_nobody_is_named():
    assert decide_without_people(evidence([9], AXES[:1]))[9][:2] == ("stranger", None)


@given(st.integers(0, 999))
def test_a_decision_does_not_depend_on_the_other_tracks(seed):
    rng = np.random.default_rng(seed)
    recogniser = DirectRecogniser(evidence([1, 1, 2, 5], AXES[:4]))
    crops = evidence(np.sort(rng.integers(0, 4, 10)), AXES[rng.integers(0, 6, 10)] + rng.normal(0, 0.1, (10, 128)))
    for track, together in recogniser.decide(crops).items():
        alone = recogniser.decide(Evidence(*(column[crops.owners == track] for column in crops)))[track]
        assert alone == pytest.approx(together, abs=1e-5)


def test_a_profile_needs_more_against_a_profile_than_against_a_frontal_sample():
    track = evidence([9], [probe([0.4])], **PROFILE)
    statuses = [DirectRecogniser(evidence([0], AXES[:1], yaw=yaw)).decide(track)[9].status for yaw in (0, 70)]
    assert statuses == ["named", "unclear"]
