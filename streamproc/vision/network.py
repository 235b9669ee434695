"""Reading an ONNX network, and running a graph of it on OpenVINO."""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from streamproc.media.frame import Image
from streamproc.vision.face import Floats

# Importing OpenVINO's model converter reports usage to Intel. We need no converter, and
# OpenVINO carries on without it; the telemetry package is barred as well.
sys.modules.update(dict.fromkeys(["openvino.tools.ovc", "openvino_telemetry"]))  # type: ignore[arg-type]

import openvino as ov  # noqa: E402
from openvino import opset13 as ops  # noqa: E402
from openvino import passes  # noqa: E402

__all__ = ["ANY_SIZE", "Network", "Node", "image_input", "ops", "per_channel", "read_network", "weights_of"]

ANY_SIZE = -1
Node = Any
"""An operation of OpenVINO's graph, which has no type annotations."""

_CORE = ov.Core()


def read_network(path: Path) -> Any:
    """The published model, with its quantised weights expanded."""
    published = _CORE.read_model(path)
    # SFace lists its weights as further inputs, which nothing reads.
    model = ov.Model(published.get_results(), published.get_parameters()[:1])
    folding = passes.Manager()
    folding.register_pass(passes.ConstantFolding())
    folding.run_passes(model)
    return model


def weights_of(node: Node) -> list[Floats]:
    inputs = (value.get_node() for value in node.input_values())
    return [source.data for source in inputs if source.get_type_name() == "Constant"]


def per_channel(values: Floats) -> Floats:
    return np.ascontiguousarray(values, np.float32).reshape(1, -1, 1, 1)


def image_input(side: int) -> tuple[Node, Node]:
    """A graph's parameter, for an image as OpenCV holds it, and the same with its channels first."""
    image = ops.parameter([1, side, side, 3], np.float32)
    return image, ops.transpose(image, np.array([0, 3, 1, 2]))


class Network:
    """A graph from one image to one array.

    Whole jobs run side by side, one to a core, which beats threads inside a network.
    """

    def __init__(self, image: Node, output: Node) -> None:
        options = {
            "INFERENCE_NUM_THREADS": 1,
            "ENABLE_CPU_PINNING": False,
            "INFERENCE_PRECISION_HINT": "f32",
            # Each size of input leaves its kernels in this cache.
            "CPU_RUNTIME_CACHE_CAPACITY": 400,
        }
        self._request = _CORE.compile_model(ov.Model([output], [image]), "CPU", options).create_infer_request()

    def __call__(self, image: Image) -> Floats:
        """The output, without its batch axis. The next call overwrites it."""
        # OpenVINO would turn 8-bit pixels into planes and back again, at a seventh of YuNet's time.
        pixels = image[None].astype(np.float32)
        self._request.set_input_tensor(ov.Tensor(pixels, shared_memory=True))
        self._request.infer(share_outputs=True)
        output: Floats = self._request.get_output_tensor().data[0]
        return output
