"""Running an ONNX network on OpenVINO, on one thread."""

import sys
from pathlib import Path

from streamproc.media.frame import Image
from streamproc.vision.face import Floats

# Importing OpenVINO's model converter reports usage to Intel. We need no converter, and
# OpenVINO carries on without it; the telemetry package is barred as well.
sys.modules.update(dict.fromkeys(["openvino.tools.ovc", "openvino_telemetry"]))  # type: ignore[arg-type]

import openvino as ov  # noqa: E402
from openvino import passes  # noqa: E402

ANY_SIZE = -1


class Network:
    """A network that takes one square 8-bit image of `side` pixels, or one of `ANY_SIZE`.

    Whole jobs run side by side, one to a core, which beats threads inside a network.
    """

    def __init__(self, path: Path, side: int, allow_bf16: bool = False) -> None:
        core = ov.Core()
        published = core.read_model(path)
        self._names = [output.any_name for output in published.outputs]
        # SFace lists its weights as further inputs, which nothing reads.
        model = ov.Model(published.get_results(), published.get_parameters()[:1])
        # Expanding the quantised weights first halves YuNet's time to compile.
        folding = passes.Manager()
        folding.register_pass(passes.ConstantFolding())
        folding.run_passes(model)
        model.reshape([1, 3, side, side])
        steps = ov.preprocess.PrePostProcessor(model)
        steps.input().tensor().set_element_type(ov.Type.u8).set_layout(ov.Layout("NHWC"))
        steps.input().model().set_layout(ov.Layout("NCHW"))
        bf16 = allow_bf16 and "BF16" in core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
        options = {
            "INFERENCE_NUM_THREADS": 1,
            "ENABLE_CPU_PINNING": False,
            "INFERENCE_PRECISION_HINT": "bf16" if bf16 else "f32",
            # Each size of input leaves its kernels in this cache.
            "CPU_RUNTIME_CACHE_CAPACITY": 400,
        }
        compiled = core.compile_model(steps.build(), "CPU", options)
        self._request = compiled.create_infer_request()

    def __call__(self, image: Image) -> dict[str, Floats]:
        """The outputs by name, without their batch axis. The next call overwrites them."""
        self._request.set_input_tensor(ov.Tensor(image[None]))
        self._request.infer(share_outputs=True)
        tensors = self._request.output_tensors
        return {name: tensor.data[0] for name, tensor in zip(self._names, tensors, strict=True)}
