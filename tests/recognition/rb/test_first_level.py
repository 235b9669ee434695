import numpy as np
import pytest
from scipy.stats import chi2

from streamproc.recognition.evidence import unit
from streamproc.recognition.rb import first_level
from streamproc.settings import rb as settings

PEOPLE = range(3, 60, 3)


def literal_descriptors(reference, probes, similarity, views_of=lambda views, _yaw: views):
    """`similarity` takes the rows of a probe and a reference view."""
    people = [np.flatnonzero(reference.owners == person) for person in PEOPLE]
    rows = [
        [max(similarity(probe, view) for view in views_of(views, yaw)) for views in people]
        for probe, yaw in enumerate(probes.yaws)
    ]
    return unit(np.array(rows))


def test_pca_cosine_is_the_cosine_in_the_leading_eigenvectors(world, monkeypatch):
    monkeypatch.setattr(settings, "COMPONENTS", 70)
    reference, probes = world.photos(PEOPLE), world.photos([100, 101])
    mean = reference.descriptors.mean(0)
    axes = np.linalg.eigh(np.cov(reference.descriptors.T))[1][:, -70:]
    known, asked = (unit((photos.descriptors - mean) @ axes) for photos in (reference, probes))
    expected = literal_descriptors(reference, probes, lambda probe, view: asked[probe] @ known[view])
    np.testing.assert_allclose(
        first_level.describe(first_level.fit(reference, "pca-cosine"), probes), expected, atol=2e-3
    )


@pytest.mark.parametrize(("people", "length", "components"), [(5, 192, 19), (100, 192, 192), (100, 384, 300)])
def test_there_are_300_components_or_as_many_as_the_data_allow(world, people, length, components):
    photos = world.photos(range(people))
    reference = photos._replace(descriptors=np.hstack([photos.descriptors, photos.descriptors[::-1]])[:, :length])
    assert first_level.fit(reference, "pca-cosine")["components"].shape == (length, components)


@pytest.mark.parametrize("similarity", ["chi-square", "pose-chi-square"])
def test_chi_square_compares_scaled_histograms_with_every_view_or_that_of_the_same_pose(world, similarity):
    reference = world.photos(PEOPLE)
    # The yaws belie the pictures, so that the view of the same pose is not the best one.
    probes = world.photos([100])._replace(yaws=np.array([-50, 80, 3, 8]))
    model = first_level.fit(reference, similarity)

    def first_level_similarity(probe, view):
        p, q = model["scale"] * probes.descriptors[probe], model["scale"] * reference.descriptors[view]
        return 1 - chi2.cdf(np.sum((p - q) ** 2 / (p + q)), 59)

    def views_of(views, yaw):
        return views if similarity == "chi-square" else [min(views, key=lambda view: abs(reference.yaws[view] - yaw))]

    expected = literal_descriptors(reference, probes, first_level_similarity, views_of)
    np.testing.assert_allclose(first_level.describe(model, probes), expected, atol=1e-4)


@pytest.mark.parametrize("count", [0.01, 1, 400])
def test_histograms_of_any_total_land_where_equation_5_is_steep(world, count):
    reference, probe = world.photos(PEOPLE), world.photos([100], [70]).descriptors[0]
    scale = first_level.fit(reference._replace(descriptors=count * reference.descriptors), "pose-chi-square")["scale"]
    views = reference.descriptors[reference.yaws == 70]
    assert 37 < np.median(scale * count * ((views - probe) ** 2 / (views + probe)).sum(1)) < 87


def test_batches_change_nothing(world, monkeypatch):
    model, probes = first_level.fit(world.photos(PEOPLE), "pca-cosine"), world.photos([100, 101])
    whole = first_level.describe(model, probes)
    monkeypatch.setattr(settings, "BATCH", 3)
    np.testing.assert_allclose(first_level.describe(model, probes), whole, atol=1e-5)
