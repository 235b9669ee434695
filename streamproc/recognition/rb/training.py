"""The offline stage. A model depends on the reference set alone."""

import numpy as np

from streamproc.choice import Features, Similarity
from streamproc.errors import TooLittleDataError
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.rb import first_level, threshold, whitening
from streamproc.recognition.recogniser import Model
from streamproc.recognition.subsets import crops_where
from streamproc.settings import rb as settings


def train(reference: Evidence, features: Features, similarity: Similarity, whiten: bool = True) -> Model:
    """Without `whiten`, which is our addition, the method is the paper's. Raises `TooLittleDataError`."""
    _check_size(reference)
    model = first_level.fit(reference, similarity)
    views = reference if similarity != "chi-square" else _spread_over_yaw(reference, settings.CHI_SQUARE_VIEWS)
    described = _as_outsiders(model, views)
    return {
        **model,
        **(whitening.fit(described) if whiten else {}),
        **threshold.learn(described, whiten),
        "length_is_clarity": np.array(features == "sface"),
    }


def _check_size(reference: Evidence) -> None:
    people = np.split(reference.descriptors, reference.group_starts[1:]) if len(reference.owners) else []
    views = [len({view.tobytes() for view in own}) for own in people]  # copies of a photo are one view
    if (enough := sum(count >= settings.LEAST_VIEWS for count in views)) < settings.LEAST_PEOPLE:
        raise TooLittleDataError(
            f"The rb method needs {settings.LEAST_PEOPLE} reference people with {settings.LEAST_VIEWS} or more views "
            f"each; the reference set has {enough} such people, of {len(views)}. Add people, from the front and both "
            "sides, and run `streamproc reference build DIR` again. It works best with 200 or more."
        )


def _spread_over_yaw(reference: Evidence, count: int) -> Evidence:
    """Up to `count` views of each person, evenly from their leftmost to their rightmost."""
    people = np.split(np.lexsort((reference.yaws, reference.owners)), reference.group_starts[1:])
    rows = np.concatenate([own[np.unique(np.linspace(0, len(own) - 1, count).astype(int))] for own in people])
    return crops_where(reference, rows)


def _as_outsiders(model: Model, views: Evidence) -> Evidence:
    """The RB descriptors of reference people's own views, owned by their columns.

    A view matches itself perfectly, as no probe will, so that entry becomes the mean of the others.
    """
    descriptors = first_level.describe(model, views)
    columns = np.unique(views.owners, return_inverse=True)[1]
    own = columns[:, None] == np.arange(descriptors.shape[1])
    others = descriptors.mean(1, where=~own, keepdims=True)
    return views._replace(owners=columns, descriptors=unit(np.where(own, others, descriptors)))
