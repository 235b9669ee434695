"""Grouping faces by person: average linkage, with a threshold that depends on what is compared.

A track or a group is one row: the weighted mean of its tracks' unit descriptors, then four figures. The dot
product of two means is the mean cosine between their tracks, so a poor face that resembles two strangers
cannot join them: they would have to resemble each other.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from streamproc.recognition.evidence import Pooled
from streamproc.settings import grouping as settings
from streamproc.vision.face import Floats

MEAN, YAW, MOVING, POORNESS, WEIGHT = slice(128), -4, -3, -2, -1
"""The columns of a row. `MOVING` is the share of video, as against photos."""


def rows_of(tracks: Pooled, moving: NDArray[np.bool_]) -> Floats:
    poorness = np.maximum(
        np.interp(tracks.clarities, *settings.POORNESS_BY_CLARITY),
        np.interp(tracks.qualities, *settings.POORNESS_BY_QUALITY),
    )
    weights = 1 - (1 - settings.POOR_WEIGHT) * poorness
    return np.column_stack([tracks.descriptors, tracks.yaws, moving, poorness, weights]).astype(np.float32)


def joined(rows: Floats) -> Floats:
    """One row for them all."""
    weight = rows[:, WEIGHT].sum()
    row: Floats = rows[:, WEIGHT] @ rows / weight
    row[WEIGHT] = weight
    return row


def traits(rows: Floats, others: Floats, groups: int) -> Floats:
    """(5, rows): the threshold that each would have as a photo, then its own four figures.

    `others` are rows of mostly other people, in a library of this many groups.
    """
    scores = rows[:, MEAN] @ others[:, MEAN].T
    unlike, prior = scores < settings.BACKGROUND_BELOW, settings.USUAL_BACKGROUND_WEIGHT
    background = ((scores * unlike).sum(1) + prior * settings.USUAL_BACKGROUND) / (unlike.sum(1) + prior)
    crowd = settings.THRESHOLD_PER_LOG_GROUPS * np.log(max(groups / settings.CROWDED_FROM_GROUPS, 1))
    as_photo = np.interp(background, *settings.PHOTO_THRESHOLD_BY_BACKGROUND) + crowd
    return np.array([as_photo, *rows[:, YAW:].T], np.float32)


def threshold(a: Floats, b: Floats) -> Floats:
    """The score from which two rows with these `traits` are one person. The traits broadcast."""
    as_photos, moving, poor = (a[0] + b[0]) / 2, (a[2] + b[2]) / 2, a[3] * b[3]
    as_photos = as_photos + settings.FEW_PHOTOS_SURCHARGE / np.maximum(a[4] * b[4], 1) ** 0.25
    turned = np.minimum(*(np.interp(one[1], *settings.LIKE_POSE_SURCHARGE_BY_YAW).astype(np.float32) for one in (a, b)))
    as_video = settings.VIDEO_THRESHOLD + turned * np.maximum(1 - np.abs(a[1] - b[1]) / settings.LIKE_POSE_DEGREES, 0)
    good = as_photos + moving * np.maximum(as_video - as_photos, 0)
    needed: Floats = good + poor * (settings.POOR_THRESHOLD - good)
    return needed


def margins(rows: Floats, their_traits: Floats) -> Floats:
    """(rows, rows): by how much each pair passes its threshold."""
    passed: Floats = rows[:, MEAN] @ rows[:, MEAN].T - threshold(their_traits[:, :, None], their_traits[:, None])
    np.fill_diagonal(passed, -np.inf)
    return passed


def cluster(rows: Floats, their_traits: Floats, may_join: Callable[[list[int], list[int]], bool]) -> list[list[int]]:
    """The indices of each person's rows. The surest pair is joined first, unless `may_join` forbids it."""
    rows, their_traits, passed = rows.copy(), their_traits.copy(), margins(rows, their_traits)
    members = [[index] for index in range(len(rows))]
    best, partner = passed.max(1), passed.argmax(1)
    while best[a := int(best.argmax())] > 0:
        b = int(partner[a])
        if may_join(members[a], members[b]):
            as_photo = np.average(their_traits[0, [a, b]], weights=rows[[a, b], WEIGHT])
            rows[a] = joined(rows[[a, b]])
            their_traits[:, a] = as_photo, *rows[a, YAW:]
            members[a], members[b] = members[a] + members[b], []
            anew = rows[:, MEAN] @ rows[a, MEAN] - threshold(their_traits[:, a, None], their_traits)
            passed[a] = passed[:, a] = np.where(np.isinf(passed[a] + passed[b]), -np.inf, anew)
            passed[b] = passed[:, b] = -np.inf
        else:
            passed[a, b] = passed[b, a] = -np.inf
        outdated = [a, b, *np.flatnonzero((best > 0) & ((partner == a) | (partner == b)))]
        best[outdated], partner[outdated] = passed[outdated].max(1), passed[outdated].argmax(1)
    return [indices for indices in members if indices]
