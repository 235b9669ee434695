"""Local Gabor binary patterns (Zhang et al., 2005): the LBP histograms of each Gabor magnitude."""

import numpy as np

from streamproc.recognition.features import gabor, lbp
from streamproc.recognition.features.templates import normalised_face, reduced
from streamproc.settings import features as settings
from streamproc.vision.crop import Crop
from streamproc.vision.face import Floats


def describe(crop: Crop) -> Floats:
    """(59000,)"""
    return histograms(reduced(normalised_face(crop)))


def histograms(image: Floats) -> Floats:
    return np.concatenate([lbp.histograms(magnitude, settings.LGBP_GRID) for magnitude in gabor.magnitudes(image)])
