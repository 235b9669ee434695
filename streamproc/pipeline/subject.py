"""Choosing whose face an enrolment photo or clip is meant to show."""

from collections.abc import Sequence

import numpy as np

from streamproc import settings
from streamproc.errors import MediaError
from streamproc.geometry import Box
from streamproc.vision.crop import Crop, best_spread, similarity
from streamproc.vision.redaction import Erasure, redacted
from streamproc.vision.track import Track


def samples_of_subject(tracks: Sequence[Track]) -> list[Crop]:
    """The best crops of the one person who stands out. Raises `MediaError` if nobody does."""
    subject, *others = sorted(_by_person(tracks), key=_prominence, reverse=True)
    # The largest may be a blur, or a print on a shirt. If another face is clear, we cannot tell who is meant.
    doubtful = not _is_clear(subject) and any(map(_is_clear, others))
    if doubtful or (others and _prominence(subject) < settings.SUBJECT_PROMINENCE * _prominence(others[0])):
        raise MediaError(
            f"it shows {1 + len(others)} faces and none is clearly the subject; crop or trim it to the one person"
        )
    crops = [crop for crop in _crops_alone(subject, tracks) if crop.face.box.size >= settings.SMALLEST_SAMPLE_PX]
    if not crops:
        raise MediaError(
            f"the face in it is under {settings.SMALLEST_SAMPLE_PX} pixels, too small to learn from; use a closer one"
        )
    return _best(crops)


def likeliest_subject(tracks: Sequence[Track]) -> list[Crop]:
    """The best crops of the largest, most central person, as data sets mean it. Raises only if there is no face."""

    def likelihood(person: list[Track]) -> float:
        frame = Box(0, 0, *person[0].picture.frame_size)
        return _prominence(person) / (1 + (frame.distance(person[0].best.face.box) / settings.CENTRAL_WITHIN) ** 2)

    return _best(_crops_alone(max(_by_person(tracks), key=likelihood), tracks))


def _crops_alone(person: list[Track], tracks: Sequence[Track]) -> list[Crop]:
    """With other faces painted out of their margins, since `forget` could not find them there."""
    others = [Erasure(track.start, track.end, track.path) for track in tracks if track not in person]
    return [crop for track in person for crop in redacted(track, others).crops]


def _best(crops: list[Crop]) -> list[Crop]:
    least = settings.SAMPLE_QUALITY_SHARE * max(crop.quality for crop in crops)
    return best_spread([crop for crop in crops if crop.quality >= least], settings.SAMPLES_PER_CLIP)


def _by_person(tracks: Sequence[Track]) -> list[list[Track]]:
    if not tracks:
        raise MediaError("no face was found in it; use one in which the face is larger and sharper")
    people: list[list[Track]] = []
    for track in sorted(tracks, key=lambda track: -track.best.quality):
        same = next((person for person in people if _belongs(track, person)), None)
        if same:
            same.append(track)
        else:
            people.append([track])
    return people


def _belongs(track: Track, person: list[Track]) -> bool:
    # Two faces seen at once are two people.
    if any(other.start < track.best.time < other.end or other.start == track.start for other in person):
        return False
    return similarity(track.best, person[0].crops) >= settings.SUBJECT_SIMILARITY


def _is_clear(person: list[Track]) -> bool:
    return any(np.linalg.norm(crop.descriptor) >= settings.CLEAR_FROM for track in person for crop in track.crops)


def _prominence(person: list[Track]) -> float:
    """The face's area, summed over time."""
    return sum(track.best.face.box.area * max(track.end - track.start, settings.FRAME_SPACING_S) for track in person)
