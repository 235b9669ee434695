import cv2
import numpy as np
import pytest

from sample.portraits import grace
from streamproc.vision.model_files import YUNET
from streamproc.vision.network import Network
from streamproc.vision.yunet_graph import STRIDES, yunet_graph
from tests.vision.published import run_published


@pytest.mark.parametrize("size", [(192, 160), None])
def test_the_joined_heads_give_the_published_numbers(models, size):
    image = cv2.resize(grace().photo, (160, 192))
    published = run_published(models / YUNET.name, image)
    heads = "cls", "obj", "bbox", "kps"
    expected = np.vstack([np.hstack([published[f"{head}_{stride}"][0] for head in heads]) for stride in STRIDES])
    table = Network(yunet_graph(models / YUNET.name), size)(image).copy()
    table[:, :2] = 1 / (1 + np.exp(-table[:, :2]))
    assert table == pytest.approx(expected, abs=2e-3)
