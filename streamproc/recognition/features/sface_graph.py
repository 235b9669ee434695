"""SFace's graph with its 1x1 convolutions, four fifths of the work, in 8-bit integers.

No pictures are needed to calibrate it: each batch normalisation records the mean and the spread of every
channel. A channel gets a scale of its own, which is folded into the weights that read it.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from streamproc import settings
from streamproc.vision.face import Floats
from streamproc.vision.network import Graph, Node, graph, image_input, ops, per_channel, read_network, weights_of

_LEVELS = 255


class _Norm(NamedTuple):
    """A batch normalisation, as `scale * x + shift`, and how its output is distributed."""

    scale: Floats
    shift: Floats
    mean: Floats
    deviation: Floats

    @classmethod
    def of(cls, node: Node) -> "_Norm":
        gamma, beta, mean, variance = weights_of(node)
        scale = gamma / np.sqrt(variance + node.get_attributes()["epsilon"])
        return cls(scale, beta - mean * scale, beta, np.abs(scale) * np.sqrt(variance))


class _Range(NamedTuple):
    """Of each channel's values."""

    low: Floats
    step: Floats
    usual: Floats

    @classmethod
    def after(cls, norm: _Norm, slopes: Floats) -> "_Range":
        deviations = np.linspace(-1, 1, 101, dtype=np.float32) * settings.QUANTISED_DEVIATIONS
        values = norm.mean + norm.deviation * deviations[:, None]
        values = np.where(values > 0, values, values * slopes)
        usual = np.average(values, 0, weights=np.exp(-(deviations**2) / 2))
        return cls(values.min(0), (np.ptp(values, 0) + 1e-6) / _LEVELS, usual)


def sface_graph(path: Path) -> Graph:
    model = read_network(path)

    def layers(*kinds: str) -> list[Node]:
        return [node for node in model.get_ordered_ops() if node.get_type_name() in kinds]

    *norms, before_dense, after_dense = map(_Norm.of, layers("BatchNormInference"))
    image, planes = image_input()
    x = ops.multiply(ops.subtract(planes, np.float32(127.5)), np.float32(1 / 128))
    inputs = None
    for layer, norm, activation in zip(layers("Convolution", "GroupConvolution"), norms, layers("PRelu"), strict=True):
        slopes = weights_of(activation)[0].ravel()
        x = ops.prelu(_convolution(x, layer, norm, inputs), per_channel(slopes))
        inputs = _Range.after(norm, slopes)
    return graph(image, _dense(x, layers("MatMul")[0], weights_of(layers("Add")[0])[0], before_dense, after_dense))


def _convolution(x: Node, layer: Node, norm: _Norm, inputs: _Range | None) -> Node:
    (weights,), attributes = weights_of(layer), layer.get_attributes()
    weights = weights * norm.scale.reshape(-1, *[1] * (weights.ndim - 1))
    geometry = [attributes[name] for name in ("strides", "pads_begin", "pads_end", "dilations")]
    if layer.get_type_name() == "GroupConvolution":
        return ops.add(ops.group_convolution(x, weights, *geometry), per_channel(norm.shift))
    if inputs is None or weights.shape[1] < settings.QUANTISED_FROM_CHANNELS:
        return ops.add(ops.convolution(x, weights, *geometry), per_channel(norm.shift))
    low, step, usual = inputs
    ends = per_channel(low), per_channel(low + step * _LEVELS), np.float32(0), np.float32(_LEVELS)
    integers, scales = _quantised(weights[:, :, 0, 0] * step)
    # The bias makes up for the offsets and, at the usual input, for the rounding of the weights.
    bias = norm.shift + weights[:, :, 0, 0] @ usual - (integers * scales) @ ((usual - low) / step)
    rounded = _expanded(integers[..., None, None], scales[..., None, None])
    return ops.add(ops.convolution(ops.fake_quantize(x, *ends, _LEVELS + 1), rounded, *geometry), per_channel(bias))


def _dense(x: Node, layer: Node, bias: Floats, before: _Norm, after: _Norm) -> Node:
    """Its time goes into reading the weights, so those alone are 8-bit."""
    integers, scales = _quantised(weights_of(layer)[0])
    x = ops.add(ops.multiply(x, per_channel(before.scale)), per_channel(before.shift))
    product = ops.matmul(ops.reshape(x, np.array([1, -1]), False), _expanded(integers, scales), False, True)
    return ops.add(ops.multiply(product, after.scale[None]), (bias * after.scale + after.shift)[None])


def _quantised(rows: Floats) -> tuple[np.typing.NDArray[np.int8], Floats]:
    scales = np.maximum(rows.max(1), -rows.min(1)).clip(1e-20)[:, None].astype(np.float32) / 127
    scaled = rows / scales
    return np.rint(scaled, out=scaled).astype(np.int8), scales


def _expanded(integers: np.typing.NDArray[np.int8], scales: Floats) -> Node:
    """The form in which OpenVINO recognises 8-bit weights."""
    return ops.multiply(ops.convert(ops.constant(integers), np.float32), scales)
