"""Reading an ONNX network, and running a graph of it on OpenVINO."""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from streamproc.errors import DeviceError
from streamproc.media.frame import Image
from streamproc.vision.face import Floats

# Importing OpenVINO's model converter reports usage to Intel. We need no converter, and
# OpenVINO carries on without it; the telemetry package is barred as well.
sys.modules.update(dict.fromkeys(["openvino.tools.ovc", "openvino_telemetry"]))  # type: ignore[arg-type]

import openvino as ov  # noqa: E402
from openvino import opset13 as ops  # noqa: E402
from openvino import passes  # noqa: E402

__all__ = [
    "Graph",
    "Network",
    "Node",
    "check_device",
    "graph",
    "image_input",
    "ops",
    "per_channel",
    "read_network",
    "weights_of",
]

# OpenVINO's model and its operations have no type annotations.
Graph = Any
Node = Any

_CORE = ov.Core()
# Whole jobs run side by side, one to a core, which beats threads inside a network.
_CPU_OPTIONS = {
    "INFERENCE_NUM_THREADS": 1,
    "ENABLE_CPU_PINNING": False,
    "INFERENCE_PRECISION_HINT": "f32",
    # Each size of input leaves its kernels in this cache.
    "CPU_RUNTIME_CACHE_CAPACITY": 400,
}


def read_network(path: Path) -> Graph:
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


def image_input() -> tuple[Node, Node]:
    """A graph's parameter, for an image as OpenCV holds it, and the same with its channels first."""
    image = ops.parameter([1, -1, -1, 3], np.float32)
    return image, ops.transpose(image, np.array([0, 3, 1, 2]))


def graph(image: Node, output: Node) -> Graph:
    return ov.Model([output], [image])


class Network:
    """A graph from one image to one array, compiled for a `size` of (height, width), or for any."""

    def __init__(self, model: Graph, size: tuple[int, int] | None, device: str = "CPU") -> None:
        model.reshape([1, *(size or (-1, -1)), 3])
        options = _CPU_OPTIONS if device == "CPU" else {}
        self._request = _CORE.compile_model(model, device, options).create_infer_request()
        self._pixels = np.empty(0, np.float32)

    def __call__(self, image: Image) -> Floats:
        """The output, without its batch axis. The next call overwrites it."""
        if self._pixels.shape[1:] != image.shape:
            self._pixels = np.empty((1, *image.shape), np.float32)
            self._request.set_input_tensor(ov.Tensor(self._pixels, shared_memory=True))
        # OpenVINO would turn 8-bit pixels into planes and back again, at a seventh of YuNet's time.
        self._pixels[0] = image
        self._request.infer(share_outputs=True)
        output: Floats = self._request.get_output_tensor().data[0]
        return output


def check_device(device: str) -> None:
    """It must run a graph of any size, as scans need."""
    try:
        Network(graph(*image_input()), None, device)
    except RuntimeError:
        raise DeviceError(
            f"OpenVINO cannot run the networks on {device!r}. The devices here: {', '.join(_CORE.available_devices)}. "
            "Check its driver, or remove the setting `device` (STREAMPROC_DEVICE)."
        ) from None
