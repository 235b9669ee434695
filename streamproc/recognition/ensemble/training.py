"""Training both layers (sections 3 and 4)."""

import math

import numpy as np
from numpy.typing import NDArray

from streamproc.choice import Features, Views
from streamproc.recognition.ensemble.copies import varied_coefficients
from streamproc.recognition.ensemble.eigenfaces import Eigenfaces
from streamproc.recognition.ensemble.layers import Channel, to_arrays
from streamproc.recognition.ensemble.network import combining_network, view_network
from streamproc.recognition.ensemble.second_opinion import remembered
from streamproc.recognition.ensemble.views import Bins, trainable
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.recogniser import Model
from streamproc.settings import ensemble as settings
from streamproc.vision.face import Floats


def train(samples: Evidence, reference: Evidence, features: Features, views: Views) -> Model:
    """The reference set is the rejection class. Raises `TooLittleDataError`."""
    return train_views(samples, reference, features, trainable(Bins(*settings.VIEWS[views]), samples, reference))


def train_views(samples: Evidence, reference: Evidence, features: Features, bins: Bins) -> Model:
    """Each of the bins holds at least one sample and one reference face."""
    rng = np.random.default_rng(settings.SEED)
    faces, labels, views = _training_set(samples, reference, bins)
    classes, weights = int(labels.max()) + 1, _weights(labels, views)
    each_view = [views == view for view in range(len(bins.centres))]
    spaces = [Eigenfaces.fit(faces[rows], weights[rows], settings.EIGENFACES) for rows in each_view]

    copies = math.ceil(settings.FACES_PER_VIEW * len(spaces) / len(faces))
    labels, views, weights = np.tile(labels, copies), np.tile(views, copies), np.tile(weights, copies)
    coefficients = varied_coefficients(features, faces, spaces, copies, rng)
    networks = [
        view_network(coefficients[view][views == view], labels[views == view], classes, weights[views == view])
        for view in range(len(spaces))
    ]

    # New copies, so that the second layer sees the first one's mistakes too.
    coefficients = varied_coefficients(features, faces, spaces, copies, rng)
    cascaded = np.hstack([network(inputs) for network, inputs in zip(networks, coefficients, strict=True)])
    combiner = combining_network(cascaded, views * classes + labels, weights)
    layers = to_arrays(list(map(Channel, spaces, networks)), combiner)
    return {"views": np.array(bins.centres), **layers, **remembered(features, samples)}


def _training_set(
    samples: Evidence, reference: Evidence, bins: Bins
) -> tuple[Floats, NDArray[np.intp], NDArray[np.intp]]:
    """(n, d) faces of unit length, the class of each, and its view."""
    people, labels = np.unique(samples.owners, return_inverse=True)
    known, known_views = np.nonzero(bins.members(samples.yaws))
    rejected = [_thinned(np.flatnonzero(members)) for members in bins.members(reference.yaws).T]
    rejected_views = np.repeat(np.arange(len(rejected)), list(map(len, rejected)))
    return (
        unit(np.vstack([samples.descriptors[known], reference.descriptors[np.concatenate(rejected)]])),
        np.append(labels[known], np.full(len(rejected_views), len(people))),
        np.append(known_views, rejected_views),
    )


def _thinned(rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """Evenly spaced, and so spread over the reference people."""
    count = min(len(rows), settings.REJECTED_PER_VIEW)
    return rows[np.arange(count) * len(rows) // count]


def _weights(labels: NDArray[np.intp], views: NDArray[np.intp]) -> Floats:
    """Views weigh alike, and so do the people in a view, however many samples each has."""
    counts = np.zeros((views.max() + 1, labels.max() + 1))
    np.add.at(counts, (views, labels), 1)
    people = np.count_nonzero(counts[:, :-1], axis=1)
    shares = np.where(labels == labels.max(), settings.REJECTION_SHARE, (1 - settings.REJECTION_SHARE) / people[views])
    weights: Floats = (shares / counts[views, labels]).astype(np.float32)
    return weights
