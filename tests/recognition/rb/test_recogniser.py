import numpy as np
import pytest

from streamproc.recognition import rb
from streamproc.recognition.direct_handmade import HandmadeRecogniser

ENROLLED, STRANGERS = range(200, 210), range(250, 350)


@pytest.fixture
def model(world):
    return rb.train(world.photos(range(150)), "lbp", "pca-cosine")


@pytest.fixture
def recogniser(world, model):
    return rb.RBRecogniser(model, world.photos(ENROLLED, [0]))


def statuses(decisions):
    return [decision.status for decision in decisions.values()]


@pytest.mark.parametrize("whiten", [True, False])
@pytest.mark.parametrize("similarity", ["pca-cosine", "chi-square", "pose-chi-square"])
def test_a_profile_finds_its_frontal_photo_where_direct_matching_cannot(world, similarity, whiten):
    gallery, probes = world.photos(ENROLLED, [0]), world.photos(ENROLLED, [70])
    model = rb.train(world.photos(range(100)), "lbp", similarity, whiten)
    assert np.mean(HandmadeRecogniser("lbp", gallery).scores(probes).argmax(1) == range(10)) <= 0.3
    assert np.mean(rb.RBRecogniser(model, gallery).scores(probes).argmax(1) == range(10)) >= 0.9


def test_a_pair_scores_the_same_either_way_round_and_in_any_gallery(world, model):
    gallery, probe = world.photos(ENROLLED, [0]), world.photos([200], [70])
    first = type(gallery)(*(column[:1] for column in gallery))
    scores = [rb.RBRecogniser(model, a).scores(b)[0, 0] for a, b in [(gallery, probe), (first, probe), (probe, first)]]
    assert scores == pytest.approx([scores[0]] * 3, abs=1e-5)


def test_enrolled_people_are_named_and_strangers_are_not(world, recogniser):
    known = recogniser.decide(world.photos(ENROLLED, [10]))
    assert [decision[:2] for decision in known.values()] == [("named", person) for person in ENROLLED]
    unknown = statuses(recogniser.decide(world.photos(STRANGERS, [10])))
    assert "named" not in unknown
    assert unknown.count("stranger") > 80


def test_a_stranger_seen_badly_is_unclear(world, recogniser):
    assert set(statuses(recogniser.decide(world.photos(STRANGERS, [10], quality=0.3)))) == {"unclear"}


@pytest.mark.parametrize("world", [(4,)], indirect=True)
def test_features_too_weak_to_find_the_enrolled_do_not_call_them_strangers(world, recogniser):
    assert set(statuses(recogniser.decide(world.photos(ENROLLED, [10])))) == {"unclear"}


def test_the_threshold_rises_with_the_gallery_and_falls_with_the_view(world, model):
    def threshold(people, yaw):
        return rb.RBRecogniser(model, world.photos(people, [0])).decide(world.photos([200], [yaw]))[200].threshold

    assert threshold(ENROLLED, 70) + 0.01 < threshold(range(200, 399), 70) < threshold(ENROLLED, 0)


def test_the_threshold_rises_when_one_camera_makes_everyone_alike(world, model):
    def threshold(light):
        recogniser = rb.RBRecogniser(model, world.photos(ENROLLED, [0], light=light))
        return np.mean([d.threshold for d in recogniser.decide(world.photos(STRANGERS, [70], light=light)).values()])

    assert threshold(light=1) > threshold(light=0) + 0.1


@pytest.mark.parametrize("world", [(1,)], indirect=True)
def test_pooling_a_tracks_crops_raises_the_right_persons_score(world, recogniser):
    single, pooled = (recogniser.scores(world.photos(ENROLLED, yaws)).diagonal() for yaws in ([70], [70, -70, 10, 0]))
    assert pooled.mean() > single.mean() + 0.1


@pytest.mark.parametrize(("features", "surcharge"), [("sface", 0.05), ("lbp", 0)])
def test_only_sfaces_length_tells_how_clear_a_sample_is(world, features, surcharge):
    def threshold(length):
        photos = world.photos(range(30)), world.photos([200], [0]), world.photos([200], [0])
        scaled = zip(photos, (12, length, 12), strict=True)
        reference, sample, probe = (p._replace(descriptors=p.descriptors * size / 140) for p, size in scaled)
        return rb.RBRecogniser(rb.train(reference, features, "pca-cosine"), sample).decide(probe)[200].threshold

    assert threshold(length=6) - threshold(length=12) == pytest.approx(surcharge, abs=1e-6)
