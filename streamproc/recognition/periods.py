"""Naming by samples from the library's own footage, which differ from a few photos in two ways.

They span a life, and a child pooled with the adult is neither: so each year is compared apart. And against a
frame from the same camera a stranger scores far more than against a photo: so video must meet a higher bar.
"""

import math
from collections.abc import Callable, Collection
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamproc import settings
from streamproc.recognition import direct
from streamproc.recognition.decision import Decision, is_good
from streamproc.recognition.evidence import Evidence, Pooled
from streamproc.recognition.subsets import crops_where
from streamproc.settings import grouping
from streamproc.vision.face import Floats


class Origin(NamedTuple):
    """Where a sample comes from."""

    year: int
    """Of the footage that it was copied from; 0 if it was enrolled from a file."""
    filmed: bool
    """Whether that footage was video; a poor face from a photo needs the same care."""


class Periods:
    """The samples of everyone who has some from footage, in one pool for each person and origin."""

    def __init__(self, samples: Evidence, origins: tuple[Origin, ...]) -> None:
        keys = np.column_stack([samples.owners, origins])
        wanted = np.isin(samples.owners, samples.owners[keys[:, 1] > 0])
        periods, owners = np.unique(keys[wanted], axis=0, return_inverse=True)
        self._people, self._filmed = periods[:, 0], periods[:, 2] > 0
        order = np.argsort(owners := owners.ravel(), kind="stable")
        self._samples = Evidence._make(column[order] for column in crops_where(samples, wanted)._replace(owners=owners))
        self._clarities = self._samples.pooled().clarities

    def excess(self, faces: Floats, clarities: Floats) -> tuple[Floats, Floats]:
        """(faces, periods): by how much each score passes its threshold; and the thresholds."""
        clarities = (clarities[:, None] + self._clarities) / 2
        needed = np.where(
            self._filmed,
            np.interp(clarities, *grouping.FILMED_THRESHOLD_BY_CLARITY),
            np.interp(clarities, *grouping.PHOTOGRAPHED_THRESHOLD_BY_CLARITY),
        ).clip(min=_by_chance(len(self._people)))
        return direct.scores(faces, self._samples) - needed, needed

    def decide(self, tracks: Pooled) -> list[Decision]:
        excess, needed = self.excess(tracks.descriptors, tracks.clarities)
        rows, nearest, best = np.arange(len(excess)), excess.argmax(1), excess.max(1)
        runner_up = excess.max(1, where=self._people != self._people[nearest, None], initial=-np.inf)
        named = (best >= 0) & (best - runner_up >= settings.MARGIN)
        stranger = is_good(tracks) & (best < -grouping.STRANGER_SHORT_BY)
        statuses = np.select([named, stranger], ["named", "stranger"], "unclear")
        columns = statuses, self._people[nearest], best + needed[rows, nearest], needed[rows, nearest]
        return list(map(Decision, *(column.tolist() for column in columns)))


class Lifelong:
    """The `direct` method on all samples but the filmed, and on each period. The surer of the two decides."""

    def __init__(self, samples: Evidence, origins: tuple[Origin, ...]) -> None:
        self._samples, self._periods = samples, Periods(samples, origins)
        photos = _photos(origins)
        self._by_photos = direct.DirectRecogniser(crops_where(samples, photos)) if photos.any() else None

    def scores(self, crops: Evidence) -> Floats:
        return direct.scores(crops.pooled().descriptors, self._samples)

    def decide(self, crops: Evidence) -> dict[int, Decision]:
        tracks = crops.pooled()
        decisions = dict(zip(tracks.owners.tolist(), self._periods.decide(tracks), strict=True))
        for track, other in self._by_photos.decide(crops).items() if self._by_photos else ():
            decisions[track] = _surer(decisions[track], other)
        return decisions


def most_excess(samples: Evidence, origins: tuple[Origin, ...], people: Collection[int]) -> Callable[[Floats], Floats]:
    """A function that gives, for each face, the most by which it could pass the threshold of one of these people."""
    theirs, photos = np.isin(samples.owners, list(people)), _photos(origins)
    ways: list[Callable[[Floats], Floats]] = []
    if (theirs & photos).any():
        least = max(settings.LEAST_THRESHOLD, _by_chance(len(np.unique(samples.owners[photos]))))
        their_photos = crops_where(samples, theirs & photos)
        ways.append(lambda faces: direct.scores(faces, their_photos) - least)
    if any(origin.year for origin in compress(origins, theirs)):
        periods = Periods(crops_where(samples, theirs), tuple(compress(origins, theirs)))
        ways.append(lambda faces: periods.excess(faces, np.array([np.inf], np.float32))[0])
    return lambda faces: np.max([np.full(len(faces), -np.inf), *(way(faces).max(1) for way in ways)], axis=0)


def _photos(origins: tuple[Origin, ...]) -> NDArray[np.bool_]:
    return np.array([not origin.filmed for origin in origins])


def _by_chance(pools: int) -> float:
    return settings.CHANCE_THRESHOLD + settings.CHANCE_THRESHOLD_PER_LOG_PEOPLE * math.log(pools)


def _surer(one: Decision, other: Decision) -> Decision:
    lead = (one.score - one.threshold) - (other.score - other.threshold)
    surer = one if lead > 0 else other
    contested = one.person != other.person and abs(lead) < settings.MARGIN
    return surer._replace(status="unclear") if contested and surer.status == "named" else surer
