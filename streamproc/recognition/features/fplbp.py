"""Four-patch LBP (Wolf et al., 2011)."""

from streamproc.recognition.features.histograms import region_histograms
from streamproc.recognition.features.patches import four_patch_codes
from streamproc.recognition.features.templates import normalised_face, reduced
from streamproc.settings import features as settings
from streamproc.vision.crop import Crop
from streamproc.vision.face import Floats


def describe(crop: Crop) -> Floats:
    """(1600,)"""
    return histograms(reduced(normalised_face(crop)))


def histograms(image: Floats) -> Floats:
    return region_histograms(four_patch_codes(image), 2 ** (settings.RING_PATCHES // 2), settings.FPLBP_GRID)
