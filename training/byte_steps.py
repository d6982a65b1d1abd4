"""Steps of an ONNX graph on numbers of one byte. Scales are fixed, so a text's result cannot depend on its batch."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from recommender.language.graph import RUNTIME_OPERATORS, Graph, SmallWeights

TAPS = 3  # a word, and a neighbour on either side
LARGEST_HIDDEN = 8.0


@dataclass(frozen=True)
class Bytes:
    """What a byte stands for: its distance from `zero`, times `scale`."""

    scale: np.float32
    zero: np.uint8

    @classmethod
    def signed(cls, largest: float) -> Self:
        return cls(np.float32(largest / 127), np.uint8(128))

    def times(self, factor: float) -> Self:
        return type(self)(np.float32(self.scale * factor), self.zero)

    def rounded(self, numbers: NDArray[np.float32]) -> NDArray[np.uint8]:
        return np.asarray(np.round(numbers / self.scale + self.zero).clip(0, 255), np.uint8)


HIDDEN_BYTES = Bytes(np.float32(LARGEST_HIDDEN / 255), np.uint8(0))


def convolved(graph: Graph, state: str, given: Bytes, layer: nn.Linear, wanted: Bytes, dilation: int = 0) -> str:
    """With a dilation, the layer takes the three taps side by side. The result stops at the ends of `wanted`."""
    small = SmallWeights.of(weights_of(layer.weight).T)
    kernel = small.values.reshape(TAPS if dilation else 1, -1, layer.out_features).transpose(2, 1, 0)
    bias = np.round(weights_of(layer.bias) / (small.scales * given.scale)).astype(np.int32)
    return graph.step(
        "QLinearConv",
        *(state, given.scale, given.zero),
        *(kernel, small.scales, np.int8(0)),
        *(wanted.scale, wanted.zero, bias),
        dilations=[dilation or 1],
        pads=[dilation, dilation],
        channels_last=1,
        domain=RUNTIME_OPERATORS,
    )


def added(graph: Graph, one: str, its: Bytes, other: str, others: Bytes, wanted: Bytes) -> str:
    operands = one, its.scale, its.zero, other, others.scale, others.zero, wanted.scale, wanted.zero
    return graph.step("QLinearAdd", *operands, domain=RUNTIME_OPERATORS)


def strongest(graph: Graph, state: str, most_words: int) -> str:
    """Over each text's words. The runtime pools bytes far faster than it reduces them."""
    window = {"kernel_shape": [most_words], "strides": [most_words], "pads": [0, most_words - 1]}
    return graph.step("NhwcMaxPool", state, domain=RUNTIME_OPERATORS, **window)


def in_floats(graph: Graph, state: str, given: Bytes, layer: nn.Linear) -> str:
    small = SmallWeights.of(weights_of(layer.weight).T)
    operands = state, small.values, given.scale, small.scales, given.zero, np.int8(0), weights_of(layer.bias)
    return graph.step("MatMulIntegerToFloat", *operands, domain=RUNTIME_OPERATORS)


def weights_of(weights: Tensor) -> NDArray[np.float32]:
    return weights.detach().numpy()
