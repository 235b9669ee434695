"""Training both layers (section 4)."""

import numpy as np

from streamproc.choice import Features, Views
from streamproc.recognition.ensemble.eigenfaces import Eigenfaces
from streamproc.recognition.ensemble.layers import Channel, first_layer, to_arrays
from streamproc.recognition.ensemble.network import Network
from streamproc.recognition.ensemble.views import Bins, trainable
from streamproc.recognition.evidence import Evidence, unit
from streamproc.recognition.recogniser import Model
from streamproc.settings import ensemble as settings


def train(samples: Evidence, reference: Evidence, features: Features, views: Views) -> Model:
    bins = trainable(Bins(*settings.VIEWS[views]), samples, reference)
    people, labels = np.unique(samples.owners, return_inverse=True)
    faces = unit(np.vstack([samples.descriptors, reference.descriptors]))
    labels = np.append(labels, np.full(len(reference.owners), len(people)))
    member = bins.members(np.append(samples.yaws, reference.yaws))
    targets = labels[:, None] == np.arange(len(people) + 1)
    weights = np.where(labels == len(people), 0.2, 1).astype(np.float32)
    channels = []
    for rows in member.T:
        eigenfaces = Eigenfaces.fit(faces[rows], weights[rows], 20)
        channels.append(
            Channel(eigenfaces, Network.fit(eigenfaces.coefficients(faces[rows]), targets[rows], weights[rows], 15))
        )
    rows = member.any(1)
    first = first_layer(channels, faces[rows]).reshape(rows.sum(), -1)
    joint = (member[rows, :, None] & targets[rows, None]).reshape(first.shape)
    combiner = Network.fit(first, joint, weights[rows], 15)
    return {"people": people, "views": np.array(bins.centres), **to_arrays(channels, combiner)}
