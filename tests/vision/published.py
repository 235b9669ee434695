import numpy as np

from streamproc.vision.network import ov, read_network


def run_published(path, image):
    """The outputs of the network as it is in its file, in floats."""
    model, planes = read_network(path), image.transpose(2, 0, 1)[None].astype(np.float32)
    model.reshape(planes.shape)
    return ov.Core().compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(planes)
