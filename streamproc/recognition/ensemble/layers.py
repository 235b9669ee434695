"""The two layers (section 4, figure 1). The classes are the people in order of id, then rejection."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from streamproc.recognition.ensemble.eigenfaces import Eigenfaces
from streamproc.recognition.ensemble.network import Network
from streamproc.recognition.recogniser import Model
from streamproc.vision.face import Floats


class Channel(NamedTuple):
    """One view's eigenfaces and its network."""

    eigenfaces: Eigenfaces
    network: Network


def first_layer(channels: Sequence[Channel], faces: Floats) -> Floats:
    """(n, views, classes), unthresholded. Every face goes through every channel: no pose is needed."""
    return np.stack([network(eigenfaces.coefficients(faces)) for eigenfaces, network in channels], axis=1)


def second_layer(combiner: Network, first: Floats) -> Floats:
    """(n, views, classes): the share of each pose and identity. Each face's sum to 1."""
    outputs = combiner(first.reshape(len(first), -1))
    odds = np.exp(outputs - outputs.max(1, keepdims=True))
    shares: Floats = odds / odds.sum(1, keepdims=True)
    return shares.reshape(first.shape)


def to_arrays(channels: Sequence[Channel], combiner: Network) -> Model:
    """The channels' arrays are stacked, view first."""
    rows = [eigenfaces._asdict() | network._asdict() for eigenfaces, network in channels]
    first = {f"first_{name}": np.stack([row[name] for row in rows]) for name in rows[0]}
    return first | {f"second_{name}": array for name, array in combiner._asdict().items()}


def from_arrays(model: Model) -> tuple[list[Channel], Network]:
    eigenfaces = map(Eigenfaces, *(model[f"first_{name}"] for name in Eigenfaces._fields))
    networks = map(Network, *(model[f"first_{name}"] for name in Network._fields))
    return list(map(Channel, eigenfaces, networks)), Network(*(model[f"second_{name}"] for name in Network._fields))
