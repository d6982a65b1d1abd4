"""The changed base model as an ONNX graph, so that running it needs no torch."""

import numpy as np
from numpy.typing import NDArray

from recommender.language.base_model import HEADS, LAYERS
from recommender.language.changes import Weights
from recommender.language.graph import RUNTIME_OPERATORS, Graph, SmallWeights

_EPSILON = 1e-12


def tagger_graph(weights: Weights, in_floats: bool) -> bytes:
    """From the piece embeddings and kinds of equally long texts, to a row of logits for each piece.

    A processor is quickest with weights of one byte, for which a GPU has no kernels.
    """
    network = _Network(weights, in_floats)
    state = network.embedded()
    for layer in range(LAYERS):
        state = network.layer(state, f"encoder.layer.{layer}")
    return network.graph.serialised(network.linear(state, "head"))


def trial_graph() -> bytes:
    graph = Graph()
    return graph.serialised(graph.step("Relu", graph.input("number", np.float32, [1])))


class _Network:
    def __init__(self, weights: Weights, in_floats: bool) -> None:
        self.graph, self._weights, self._in_floats = Graph(), weights, in_floats

    def embedded(self) -> str:
        step, kinds = self.graph.step, self._weights["kinds.weight"]
        pieces = self.graph.input("embeddings", np.float32, ["texts", "pieces", kinds.shape[1]])
        positions = self._weights["embeddings.position_embeddings.weight"]
        places = step("Slice", positions, [0], step("Shape", pieces, start=1, end=2))
        kinds = kinds + self._weights["embeddings.token_type_embeddings.weight"][0]
        kind = step("Gather", kinds, self.graph.input("kind", np.int64, ["texts", 1]))
        return self._normalised(step("Add", step("Add", pieces, places), kind), "embeddings")

    def layer(self, state: str, name: str) -> str:
        step = self.graph.step
        parts = [self.linear(state, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = step("MultiHeadAttention", *parts, num_heads=HEADS, domain=RUNTIME_OPERATORS)
        state = self._added(state, attended, f"{name}.attention.output")
        widened = step("Gelu", self.linear(state, f"{name}.intermediate.dense"), domain=RUNTIME_OPERATORS)
        return self._added(state, widened, f"{name}.output")

    def linear(self, state: str, name: str) -> str:
        matrix = self._weights[f"{name}.weight"].T
        if self._in_floats:
            return self.graph.step("Add", self.graph.step("MatMul", state, matrix), self._bias(name))
        small = SmallWeights.of(matrix)
        operands = small.values, small.scales, "", self._bias(name)
        return self.graph.step("DynamicQuantizeMatMul", state, *operands, domain=RUNTIME_OPERATORS)

    def _added(self, state: str, update: str, name: str) -> str:
        return self._normalised(self.graph.step("Add", state, self.linear(update, f"{name}.dense")), name)

    def _normalised(self, state: str, name: str) -> str:
        scale, bias = self._weights[f"{name}.LayerNorm.weight"], self._bias(f"{name}.LayerNorm")
        return self.graph.step("LayerNormalization", state, scale, bias, epsilon=_EPSILON)

    def _bias(self, name: str) -> NDArray[np.float32]:
        return self._weights[f"{name}.bias"]
