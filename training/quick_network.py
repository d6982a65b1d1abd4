"""The quick reader: a small convolutional network over whole English words, and its export in one byte a weight."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import pad, rms_norm

from ingest.reading.quick_words import STYLES
from recommender.language.graph import RUNTIME_OPERATORS, Graph, SmallWeights
from training.loop import HAS_BFLOAT16
from training.loss import new_head

WIDTH, HIDDEN = 128, 256
DILATIONS = (1, 2, 4, 1)
TAPS = 3
_EPSILON = 1e-5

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

    def keep_units(self, units: Tensor) -> None:
        near, back = nn.Linear(TAPS * WIDTH, len(units)), nn.Linear(len(units), WIDTH)
        near.load_state_dict({"weight": self.near.weight[units], "bias": self.near.bias[units]})
        back.load_state_dict({"weight": self.back.weight[:, units], "bias": self.back.bias})
        self.near, self.back = near, back

    def export(self, graph: Graph, state: str) -> str:
        normal = _export_normalised(graph, state)
        near = SmallWeights.of(_array(self.near.weight).T)
        kernel = near.values.reshape(TAPS, WIDTH, -1).transpose(2, 1, 0)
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

    def each_block(self) -> list[Block]:
        return [block for block in self.blocks if isinstance(block, Block)]

    def word_vectors(self) -> NDArray[np.int8]:
        """They are most of the weights, and are kept apart so that two networks can share them."""
        return np.round(_array(self.words.weight) / self._word_scale()).astype(np.int8)

    def _word_scale(self) -> np.float32:
        return np.float32(np.abs(_array(self.words.weight)).max() / 127)

    def exported(self) -> bytes:
        graph = Graph()
        words = graph.input("words", np.int8, ["texts", "length", WIDTH])
        styles = graph.input("styles", np.int64, ["texts", "length"])
        styled = graph.step("Gather", _array(self.styles.weight), styles)
        state = graph.step("Add", graph.step("DequantizeLinear", words, self._word_scale()), styled)
        for block in self.each_block():
            state = block.export(graph, state)
        final = _export_rounded(graph, _export_normalised(graph, state))
        return graph.serialised(_export_linear(graph, final, self.head, _STATE_SCALE, _STATE_ZERO))


def _normalised(state: Tensor) -> Tensor:
    return nn.functional.hardtanh(rms_norm(state, (WIDTH,), eps=_EPSILON), -LARGEST_STATE, LARGEST_STATE)


def _export_normalised(graph: Graph, state: str) -> str:
    """The runtime's name for RMS normalisation, which takes half as long as centring too."""
    return graph.step("SimplifiedLayerNormalization", state, np.ones(WIDTH, np.float32), epsilon=_EPSILON)


def _export_rounded(graph: Graph, normal: str) -> str:
    return graph.step("QuantizeLinear", normal, _STATE_SCALE, _STATE_ZERO)


def _export_linear(graph: Graph, rounded: str, layer: nn.Linear, scale: np.float32, zero: np.uint8) -> str:
    small = SmallWeights.of(_array(layer.weight).T)
    operands = rounded, small.values, scale, small.scales, zero, np.int8(0), _array(layer.bias)
    return graph.step("MatMulIntegerToFloat", *operands, domain=RUNTIME_OPERATORS)


def _array(weights: Tensor) -> NDArray[np.float32]:
    return weights.detach().numpy()
