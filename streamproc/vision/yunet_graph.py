"""YuNet's graph, rearranged to give the same numbers in two thirds of the time.

At each stride it has four heads, two of them of one channel, which no kernel suits. Here they are one.
"""

from pathlib import Path

import numpy as np

from streamproc.vision.face import Floats
from streamproc.vision.network import Graph, Node, graph, image_input, ops, per_channel, read_network, weights_of

STRIDES = (8, 16, 32)
_HEADS = ("cls", "obj", "bbox", "kps")
_COLUMNS = 16


def yunet_graph(path: Path) -> Graph:
    """Gives a row for each cell of each stride: two logits, four numbers of a box and ten of landmarks."""
    model = read_network(path)
    image, planes = image_input()
    tables = [_table([model.output(f"{head}_{stride}").get_node() for head in _HEADS]) for stride in STRIDES]
    for consumer in model.get_parameters()[0].output(0).get_target_inputs():
        consumer.replace_source_output(planes.output(0))
    return graph(image, ops.concat(tables, 1))


def _table(heads: list[Node]) -> Node:
    """Each head is a 1x1 convolution and a depthwise one, each with a bias."""
    additions = [_addition_before(head) for head in heads]
    spread, spread_bias = _joined(additions)
    additions = [_addition_before(_source(addition)) for addition in additions]
    mix, mix_bias = _joined(additions)
    features = _source(_source(additions[0]))
    mixed = ops.add(ops.convolution(features, mix.reshape(_COLUMNS, -1, 1, 1), *_padded(0)), mix_bias)
    output = ops.add(ops.group_convolution(mixed, spread.reshape(_COLUMNS, 1, 1, 3, 3), *_padded(1)), spread_bias)
    return ops.reshape(ops.transpose(output, np.array([0, 2, 3, 1])), np.array([1, -1, _COLUMNS]), False)


def _joined(additions: list[Node]) -> tuple[Floats, Floats]:
    """The weights and the biases of the convolutions that end in these."""
    weights = np.concatenate([weights_of(_source(addition))[0].ravel() for addition in additions])
    return weights, per_channel(np.concatenate([weights_of(addition)[0].ravel() for addition in additions]))


def _addition_before(node: Node) -> Node:
    node = _source(node)
    return node if node.get_type_name() == "Add" else _addition_before(node)


def _source(node: Node) -> Node:
    return node.input_value(0).get_node()


def _padded(pixels: int) -> tuple[list[int], ...]:
    """A convolution's strides, padding before and after, and dilations."""
    return [1, 1], [pixels, pixels], [pixels, pixels], [1, 1]
