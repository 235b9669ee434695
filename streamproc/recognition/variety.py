"""Choosing the crops that teach most about a person."""

import numpy as np

from streamproc import settings
from streamproc.recognition.evidence import Evidence, unit
from streamproc.settings import grouping
from streamproc.vision.face import Floats


def most_varied(crops: Evidence, known: Floats, count: int) -> list[int]:
    """The rows of up to `count` good crops that differ most from each other, and from the `known` descriptors."""
    faces, tracks = unit(crops.descriptors), crops.pooled()
    typical = tracks.owners[tracks.descriptors @ unit(tracks.descriptors.sum(0)) >= grouping.TYPICAL_SIMILARITY]
    clarities = np.linalg.norm(crops.descriptors, axis=1)
    least = max(grouping.LEAST_SAMPLE_QUALITY, settings.SAMPLE_QUALITY_SHARE * crops.qualities.max())
    usable = np.isin(crops.owners, typical) & (crops.qualities >= least) & (clarities >= settings.CLEAR_FROM)
    likeness = (faces @ unit(known).T).max(1, initial=0)
    chosen: list[int] = []
    while len(chosen) < count and (usable := usable & (likeness < grouping.REDUNDANT_SIMILARITY)).any():
        chosen.append(int((usable * crops.qualities * clarities * np.sqrt(1 - likeness.clip(max=1))).argmax()))
        likeness = np.maximum(likeness, faces @ faces[chosen[-1]])
    return chosen
