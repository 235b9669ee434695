"""LBP, Gabor, three-patch and four-patch LBP together (Wolf et al., 2011)."""

import numpy as np

from streamproc.recognition.evidence import unit
from streamproc.recognition.features import fplbp, gabor, lbp
from streamproc.recognition.features.histograms import region_histograms
from streamproc.recognition.features.patches import three_patch_codes
from streamproc.recognition.features.templates import normalised_face, reduced
from streamproc.settings import features as settings
from streamproc.vision.crop import Crop
from streamproc.vision.face import Floats


def describe(crop: Crop) -> Floats:
    """(17900,)"""
    weighted = zip(settings.LGTF_WEIGHTS, parts(normalised_face(crop)), strict=True)
    return np.concatenate([weight * part for weight, part in weighted])


def parts(face: Floats) -> list[Floats]:
    """The four descriptors, each of unit length. Square roots keep the fullest bins from deciding alone."""
    small = reduced(face)
    descriptors = (
        lbp.histograms(face, settings.LBP_GRID),
        gabor.pooled(small),
        region_histograms(three_patch_codes(small), 2**settings.RING_PATCHES, settings.TPLBP_GRID),
        fplbp.histograms(small),
    )
    return [unit(np.sqrt(descriptor)) for descriptor in descriptors]
