"""The quick reader: a small convolutional network over whole English words, and its export in one byte a weight."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import layer_norm, pad

from ingest.reading.quick_words import STYLES
from recommender.language.graph import RUNTIME_OPERATORS, Graph, SmallWeights
from training.loop import HAS_BFLOAT16
from training.loss import new_head

WIDTH, HIDDEN = 128, 256
DILATIONS = (1, 2, 4, 1)
TAPS = 3

# Activations are rounded to bytes on fixed scales, so a text's result cannot depend on its batch.
LARGEST_STATE, LARGEST_HIDDEN = 5.0, 8.0
_STATE_SCALE, _STATE_ZERO = np.float32(LARGEST_STATE / 127), np.uint8(128)
_HIDDEN_SCALE, _HIDDEN_ZERO = np.float32(LARGEST_HIDDEN / 255), np.uint8(0)


class Block(nn.Module):
    """Each word looks at a neighbour on either side, and at the strongest signals of the whole text."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.near = nn.Linear(TAPS * WIDTH, HIDDEN)
        self.back = nn.Linear(HIDDEN, WIDTH)
        self.whole = nn.Linear(WIDTH, WIDTH)
        nn.init.zeros_(self.whole.weight)

    def forward(self, state: Tensor) -> Tensor:
        normal, words = _normalised(state), state.shape[1]
        padded = pad(normal, (0, 0, self.dilation, self.dilation))
        taps = torch.cat([padded[:, tap * self.dilation :][:, :words] for tap in range(TAPS)], dim=-1)
        hidden = nn.functional.hardtanh(self.near(taps), 0, LARGEST_HIDDEN)
        updated: Tensor = state + self.back(hidden) + self.whole(normal.max(dim=1, keepdim=True).values / 4)
        return updated

    def export(self, graph: Graph, state: str) -> str:
        normal = _export_normalised(graph, state)
        near = SmallWeights.of(_array(self.near.weight).T)
        kernel = near.values.reshape(TAPS, WIDTH, HIDDEN).transpose(2, 1, 0)
        bias = np.round(_array(self.near.bias) / (near.scales * _STATE_SCALE)).astype(np.int32)
        hidden = graph.step(
            "QLinearConv",
            *(_export_rounded(graph, normal), _STATE_SCALE, _STATE_ZERO),
            *(kernel, near.scales, np.int8(0)),
            *(_HIDDEN_SCALE, _HIDDEN_ZERO, bias),
            dilations=[self.dilation],
            pads=[self.dilation, self.dilation],
            channels_last=1,
            domain=RUNTIME_OPERATORS,
        )
        strongest = _export_rounded(graph, graph.step("ReduceMax", normal, axes=[1]))
        whole = _export_linear(graph, strongest, self.whole, _STATE_SCALE / 4, _STATE_ZERO)
        back = _export_linear(graph, hidden, self.back, _HIDDEN_SCALE, _HIDDEN_ZERO)
        return graph.step("Add", graph.step("Add", state, back), whole)


class QuickNetwork(nn.Module):
    def __init__(self, embeddings: Tensor) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(embeddings, freeze=False)  # type: ignore[no-untyped-call]
        self.styles = nn.Embedding.from_pretrained(0.2 * torch.randn(STYLES, WIDTH), freeze=False)  # type: ignore[no-untyped-call]
        self.blocks = nn.ModuleList(map(Block, DILATIONS))
        self.head = new_head(WIDTH)

    def forward(self, words: Tensor, styles: Tensor) -> Tensor:
        """A batch holds texts of one length, so nothing is padded."""
        state = (self.words(words) + self.styles(styles)).to(torch.bfloat16 if HAS_BFLOAT16 else torch.float32)
        for block in self.blocks:
            state = block(state)
        logits: Tensor = self.head(_normalised(state)).float()
        return logits

    def exported(self) -> bytes:
        graph, table = Graph(), _array(self.words.weight)
        words, styles = (graph.input(name, np.int64, ["texts", "length"]) for name in ("words", "styles"))
        scale = np.abs(table).max() / np.float32(127)
        rows = graph.step("Gather", np.round(table / scale).astype(np.int8), words)
        styled = graph.step("Gather", _array(self.styles.weight), styles)
        state = graph.step("Add", graph.step("DequantizeLinear", rows, scale), styled)
        for block in self.blocks:
            assert isinstance(block, Block)
            state = block.export(graph, state)
        final = _export_rounded(graph, _export_normalised(graph, state))
        return graph.serialised(_export_linear(graph, final, self.head, _STATE_SCALE, _STATE_ZERO))


def _normalised(state: Tensor) -> Tensor:
    return nn.functional.hardtanh(layer_norm(state, (WIDTH,)), -LARGEST_STATE, LARGEST_STATE)


def _export_normalised(graph: Graph, state: str) -> str:
    return graph.step("LayerNormalization", state, np.ones(WIDTH, np.float32), epsilon=1e-5)


def _export_rounded(graph: Graph, normal: str) -> str:
    return graph.step("QuantizeLinear", normal, _STATE_SCALE, _STATE_ZERO)


def _export_linear(graph: Graph, rounded: str, layer: nn.Linear, scale: np.float32, zero: np.uint8) -> str:
    small = SmallWeights.of(_array(layer.weight).T)
    operands = rounded, small.values, scale, small.scales, zero, np.int8(0), _array(layer.bias)
    return graph.step("MatMulIntegerToFloat", *operands, domain=RUNTIME_OPERATORS)


def _array(weights: Tensor) -> NDArray[np.float32]:
    return weights.detach().numpy()
