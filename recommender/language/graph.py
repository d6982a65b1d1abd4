"""Writing a network as an ONNX graph, step by step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

RUNTIME_OPERATORS = "com.microsoft"  # ONNX Runtime's own, fused ones

# With 127, sums overflow on processors without VNNI, and they would read differently.
_LARGEST_WEIGHT = 63


@dataclass(frozen=True)
class SmallWeights:
    """A matrix of inputs by outputs, in one byte a weight."""

    values: NDArray[np.int8]
    scales: NDArray[np.float32]  # one for each output

    @classmethod
    def of(cls, matrix: NDArray[np.float32]) -> "SmallWeights":
        scales = np.abs(matrix).max(axis=0).clip(1e-8) / _LARGEST_WEIGHT
        return cls(np.round(matrix / scales).astype(np.int8), scales.astype(np.float32))


class Graph:
    def __init__(self) -> None:
        self._inputs: list[ValueInfoProto] = []
        self._steps: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def input(self, name: str, kind: type, shape: Sequence[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape))
        return name

    def step(self, operator: str, *operands: str | ArrayLike, domain: str = "", **settings: Any) -> str:
        """Gives the name of its result. An operand is such a name, a constant, or "" to leave an optional one out."""
        names = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        result = f"step{len(self._steps)}"
        self._steps.append(helper.make_node(operator, names, [result], domain=domain, **settings))
        return result

    def serialised(self, result: str) -> bytes:
        output = helper.make_tensor_value_info(result, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._steps, "tagger", self._inputs, [output], self._constants)
        operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
        return bytes(helper.make_model(graph, opset_imports=operator_sets, ir_version=8).SerializeToString())

    def _constant(self, value: ArrayLike) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)
