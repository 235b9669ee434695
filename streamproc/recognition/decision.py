"""The open-set decision: a name, a stranger, or unclear. A wrong name is worse than a miss."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamproc import settings
from streamproc.recognition.evidence import Evidence, Pooled
from streamproc.types import Status
from streamproc.vision.face import Floats


class Decision(NamedTuple):
    status: Status
    person: int | None
    """The nearest enrolled person, whatever the status."""
    score: float
    threshold: float


def decide(scores: Floats, tracks: Pooled, people: Pooled) -> list[Decision]:
    """`scores` is (tracks, people); `tracks` and `people` are pooled."""
    nearest, best = scores.argmax(1), scores.max(1)
    runner_up = np.partition(scores, -2, axis=1)[:, -2] if scores.shape[1] > 1 else -1.0
    chance = chance_threshold(scores, people.qualities[nearest])
    needed = np.maximum(chance, look_alike_threshold(tracks, people, nearest))
    needed += surcharge(people)[nearest]
    named = (best >= needed) & (best - runner_up >= settings.MARGIN)
    stranger = is_good(tracks) & (best < settings.STRANGER_BELOW)
    return [
        Decision("named" if is_named else "stranger" if is_stranger else "unclear", *rest)
        for is_named, is_stranger, *rest in zip(
            named, stranger, people.owners[nearest].tolist(), best.tolist(), needed.tolist(), strict=True
        )
    ]


def decide_without_people(crops: Evidence) -> dict[int, Decision]:
    tracks = crops.pooled()
    decisions = (Decision("stranger" if good else "unclear", None, 0.0, 1.0) for good in is_good(tracks))
    return dict(zip(tracks.owners.tolist(), decisions, strict=True))


def chance_threshold(scores: Floats, sample_qualities: Floats) -> Floats:
    """The score that a stranger rarely reaches by chance, for each track.

    It rises with the number of people; with how much the track resembles all the others too, as
    in one family or under one camera; and with poor samples, since two poor faces look alike.
    """
    people = scores.shape[1]
    others = (scores.sum(1) - scores.max(1) - settings.USUAL_RESEMBLANCE * (people - 1)) / (people + 1)
    threshold: Floats = (
        settings.CHANCE_THRESHOLD
        + settings.CHANCE_THRESHOLD_PER_LOG_PEOPLE * np.log(people)
        + np.maximum(others, 0)
        + np.interp(sample_qualities, *settings.POOR_SAMPLE_SURCHARGE)
    )
    return threshold


def look_alike_threshold(tracks: Pooled, people: Pooled, nearest: NDArray[np.intp]) -> Floats:
    """The score that a look-alike rarely reaches. Both they and the right person score less as the view worsens."""
    relief = np.interp(tracks.yaws, *settings.RELIEF_BY_YAW) + np.interp(tracks.qualities, *settings.RELIEF_BY_QUALITY)
    # An unclear face scores low against a good photo, but not against a frame from the same camera.
    unlike = np.interp(people.qualities[nearest], *settings.GOOD_SAMPLE_SHARE)
    relief += unlike * np.interp(tracks.clarities, *settings.RELIEF_BY_CLARITY)
    frontal = np.interp(tracks.counts, *settings.LOOK_ALIKE_THRESHOLD_BY_CROPS)
    sizes, reliefs = settings.PHOTO_RELIEF_BY_PEOPLE
    frontal -= (tracks.counts == 1) * np.interp(np.log(len(people.owners)), np.log(sizes), reliefs)
    frontal += np.interp(people.counts[nearest], *settings.LOOK_ALIKE_SURCHARGE_BY_SAMPLES)
    is_seen_well = is_good(tracks) & (tracks.counts >= settings.SEEN_WELL_CROPS)
    least = np.where(is_seen_well, settings.SEEN_WELL_THRESHOLD, settings.LEAST_THRESHOLD)
    threshold: Floats = np.maximum(frontal - relief, least)
    return threshold


def surcharge(people: Pooled) -> Floats:
    """For each person. Pooling samples raises a look-alike's score too, and an unclear sample suits many."""
    extra: Floats = np.add(
        np.interp(people.counts, *settings.POOLED_SAMPLES_SURCHARGE),
        np.interp(people.clarities, *settings.UNCLEAR_SAMPLE_SURCHARGE),
    )
    return extra


def is_good(tracks: Pooled) -> NDArray[np.bool_]:
    """Whether an enrolled person seen this well would have scored high."""
    return tracks.frontal_clarities >= settings.STRANGER_CLARITY
