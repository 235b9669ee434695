import numpy as np
import pytest

from sample.portraits import eileen, grace
from streamproc.media.frame import Frame
from streamproc.pipeline.jobs import networks
from streamproc.pipeline.tools import Tools
from streamproc.recognition.features.templates import normalised_face, reduced
from streamproc.vision.still import crops_in


@pytest.fixture(scope="session")
def crop_of(models):
    search = networks(Tools(models))[0]
    return lambda photo: max(crops_in(Frame.of(np.ascontiguousarray(photo)), search), key=lambda c: c.face.box.area)


@pytest.fixture(scope="session")
def portraits(crop_of):
    return crop_of(grace().photo), crop_of(eileen().photo)


@pytest.fixture(scope="session")
def face(portraits):
    return normalised_face(portraits[0])


@pytest.fixture(scope="session")
def small_face(face):
    return reduced(face)
