import numpy as np
import pytest

from streamproc.errors import TooLittleDataError
from streamproc.recognition import rb


@pytest.mark.parametrize(
    ("people", "yaws", "has"), [(19, (0, 70), "19 such people, of 19"), (40, (0,), "0 such people, of 40")]
)
def test_too_few_people_or_views_get_a_remedy(world, people, yaws, has):
    with pytest.raises(TooLittleDataError, match=f"needs 20 reference people .* has {has}.*reference build"):
        rb.train(world.photos(range(people), yaws), "lbp", "pca-cosine")


@pytest.mark.parametrize("similarity", ["pca-cosine", "chi-square", "pose-chi-square"])
def test_the_smallest_model_is_repeatable_and_survives_storage_without_pickle(world, similarity, tmp_path):
    reference, samples, probes = world.photos(range(20), (0, 70)), world.photos([50, 51]), world.photos([51, 52])
    np.savez(tmp_path / "model.npz", **rb.train(reference, "lbp", similarity))
    with np.load(tmp_path / "model.npz", allow_pickle=False) as stored:
        loaded = rb.RBRecogniser(stored, samples)
    assert loaded.decide(probes) == rb.RBRecogniser(rb.train(reference, "lbp", similarity), samples).decide(probes)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("similarity", ["pca-cosine", "chi-square", "pose-chi-square"])
def test_a_reference_set_of_one_photo_copied_throughout_is_refused(world, similarity):
    photos = world.photos(range(20))
    copies = photos._replace(descriptors=photos.descriptors[[0] * 80])
    with pytest.raises(TooLittleDataError, match="has 0 such people, of 20"):
        rb.train(copies, "lbp", similarity)
