import cv2
import numpy as np
import pytest

from sample.portraits import eileen, grace
from streamproc.recognition.evidence import unit
from streamproc.recognition.features.sface_graph import sface_graph
from streamproc.vision.model_files import SFACE
from streamproc.vision.network import Network
from tests.vision.published import run_published


def test_descriptors_in_integers_match_those_that_libraries_hold_in_floats(models):
    network = Network(sface_graph(models / SFACE.name), (112, 112))
    for head in eileen().head, cv2.blur(grace().head, (15, 15)):
        edge = len(head) // 5
        image = cv2.resize(head[edge:-edge, edge:-edge, ::-1], (112, 112), interpolation=cv2.INTER_AREA)
        ours, published = network(image), run_published(models / SFACE.name, image)[0][0]
        assert unit(ours) @ unit(published) > 0.99
        assert np.linalg.norm(ours) == pytest.approx(np.linalg.norm(published), rel=0.03)
