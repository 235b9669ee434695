"""The three first-level similarities of section III-C, which take features to RB descriptors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from streamproc.choice import Similarity
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.rb.equations import chi_square_distance, chi_square_similarity, rb_descriptor
from streamproc.recognition.recogniser import Model
from streamproc.recognition.subsets import crops_where
from streamproc.settings import rb as settings
from streamproc.vision.face import Floats


def fit(reference: Evidence, similarity: Similarity) -> Model:
    """What `describe` needs of the reference set."""
    model: dict[str, NDArray[Any]] = {"starts": reference.group_starts}
    if similarity == "pca-cosine":
        return model | _eigenspace(reference.descriptors)
    model["histograms"] = np.ascontiguousarray(reference.descriptors, np.float32)
    if similarity == "pose-chi-square":
        model["yaws"] = reference.yaws
    return model | {"scale": _histogram_scale(model, reference)}


def describe(model: Model, crops: Evidence) -> Floats:
    """The paper's (crops, N) RB descriptors."""
    if (count := len(crops.owners)) > settings.BATCH:
        batches = (slice(start, start + settings.BATCH) for start in range(0, count, settings.BATCH))
        return np.vstack([describe(model, crops_where(crops, batch)) for batch in batches])
    if "components" in model:
        return rb_descriptor(pca_cosine(model, crops.descriptors), model["starts"])
    distances, starts = _distances(model, crops)
    # Scaling both histograms scales their distance alike.
    return rb_descriptor(chi_square_similarity(model["scale"] * distances), starts)


def pca_cosine(model: Model, features: Floats) -> Floats:
    """Section III-C.1: (n, views), the cosine in the reference set's eigenspace."""
    cosines: Floats = unit((features - model["mean"]) @ model["components"]) @ model["views"]
    return cosines


def same_pose_views(yaws: Floats, starts: NDArray[np.intp], yaw: float) -> NDArray[np.intp]:
    """Section III-C.3: (N,), each person's view whose yaw is nearest."""
    people = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(yaws)))
    return np.lexsort((np.abs(yaws - yaw), people))[starts]


def _distances(model: Model, crops: Evidence) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """(crops, views compared), and the column of each person's first view."""
    views, starts = model["histograms"], model["starts"]
    features = np.ascontiguousarray(crops.descriptors, np.float32)
    if "yaws" not in model:
        return np.array([chi_square_distance(p, views) for p in features]), starts
    chosen = ((views[view] for view in same_pose_views(model["yaws"], starts, yaw)) for yaw in crops.yaws)
    return np.array(list(map(chi_square_distance, features, chosen))), np.arange(len(starts))


def _eigenspace(features: Floats) -> dict[str, Floats]:
    from sklearn.decomposition import PCA

    count = min(settings.COMPONENTS, len(features) - 1, features.shape[1])
    pca = PCA(count, svd_solver="randomized", iterated_power=settings.POWER_ITERATIONS, random_state=0).fit(features)
    components = np.ascontiguousarray(pca.components_.T, np.float32)
    views = unit(features @ components - pca.mean_ @ components)
    return {"mean": pca.mean_, "components": components, "views": np.ascontiguousarray(views.T)}


def _histogram_scale(model: Model, reference: Evidence) -> NDArray[np.float64]:
    """The factor that brings the usual distance to a person to k, where equation 5 is steepest.

    The paper gives none, and with raw counts every similarity would be zero.
    """
    rows = np.linspace(0, len(reference.owners) - 1, settings.SCALING_VIEWS).astype(int)
    distances, starts = _distances(model, crops_where(reference, rows))
    usual = np.median(np.minimum.reduceat(distances, starts, axis=1))
    return np.array(settings.DEGREES_OF_FREEDOM / (usual or 1.0))
