"""The five equations of Kafai et al."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from streamproc.recognition.evidence import unit
from streamproc.settings.rb import DEGREES_OF_FREEDOM
from streamproc.vision.face import Floats


def rb_descriptor(similarities: Floats, starts: NDArray[np.intp]) -> Floats:
    """Equation 1: (n, N), each face's similarity to each reference person.

    It is scaled to unit length, which equation 3 ignores. The arguments are those of equation 2.
    """
    to_people = best_view_similarity(similarities, starts)
    # In two steps, since the squares of the tail of equation 5 underflow.
    largest = np.maximum(np.abs(to_people).max(1, keepdims=True), np.finfo(to_people.dtype).tiny)
    return unit((to_people / largest).astype(np.float32))


def best_view_similarity(similarities: Floats, starts: NDArray[np.intp]) -> Floats:
    """Equation 2: from (n, views) first-level similarities to (n, N), the maximum over each person's views.

    `starts` is (N,), the column of each person's first view.
    """
    return np.maximum.reduceat(similarities, starts, axis=1)


def second_level_similarity(a: Floats, b: Floats) -> Floats:
    """Equation 3: the (n, m) cosines between (n, N) and (m, N) descriptors."""
    return unit(a) @ unit(b).T


def chi_square_distance(p: Floats, others: Iterable[Floats]) -> NDArray[np.float64]:
    """Equation 4: from the (d,) histograms `p` to each of the others. A bin that is empty in both adds nothing."""
    return np.array([cv2.compareHist(p, q, cv2.HISTCMP_CHISQR_ALT) / 2 for q in others])


def chi_square_similarity(x: NDArray[np.float64]) -> Floats:
    """Equation 5: one minus the chi-square distribution function. In double precision, for its tail."""
    from scipy.special import gammaincc

    similarity: Floats = gammaincc(DEGREES_OF_FREEDOM / 2, x / 2)
    return similarity
