"""The quick reader: a small convolutional network over whole English words, and its export in one byte a weight."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import pad, rms_norm

from ingest.reading.quick_words import STYLES
from recommender.language.graph import Graph
from training.byte_steps import HIDDEN_BYTES, LARGEST_HIDDEN, TAPS, Bytes, convolved, in_floats, weights_of
from training.loop import HAS_BFLOAT16
from training.loss import new_head

WIDTH, HIDDEN = 128, 256
DILATIONS = (1, 2, 4, 1)
STRONGEST_SAY = 0.25  # a highest value is some four times a usual one
_EPSILON = 1e-5

LARGEST_STATE = 5.0
_STATE_BYTES = Bytes.signed(LARGEST_STATE)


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
        normal = _normalised(state)
        whole = self.whole(normal.max(dim=1, keepdim=True).values * STRONGEST_SAY)
        updated: Tensor = state + self.back(self.hidden(normal)) + whole
        return updated

    def hidden(self, normal: Tensor) -> Tensor:
        padded, words = pad(normal, (0, 0, self.dilation, self.dilation)), normal.shape[1]
        taps = torch.cat([padded[:, tap * self.dilation :][:, :words] for tap in range(TAPS)], dim=-1)
        return nn.functional.hardtanh(self.near(taps), 0, LARGEST_HIDDEN)

    def keep_units(self, units: Tensor) -> None:
        near, back = nn.Linear(TAPS * WIDTH, len(units)), nn.Linear(len(units), WIDTH)
        near.load_state_dict({"weight": self.near.weight[units], "bias": self.near.bias[units]})
        back.load_state_dict({"weight": self.back.weight[:, units], "bias": self.back.bias})
        self.near, self.back = near, back

    def export(self, graph: Graph, state: str) -> str:
        normal = _export_normalised(graph, state)
        hidden = convolved(graph, _export_rounded(graph, normal), _STATE_BYTES, self.near, HIDDEN_BYTES, self.dilation)
        strongest = _export_rounded(graph, graph.step("ReduceMax", normal, axes=[1]))
        whole = in_floats(graph, strongest, _STATE_BYTES.times(STRONGEST_SAY), self.whole)
        back = in_floats(graph, hidden, HIDDEN_BYTES, self.back)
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
        return np.round(weights_of(self.words.weight) / self.word_scale()).astype(np.int8)

    def word_scale(self) -> np.float32:
        return np.float32(np.abs(weights_of(self.words.weight)).max() / 127)

    def exported(self) -> bytes:
        graph = Graph()
        words = graph.input("words", np.int8, ["texts", "length", WIDTH])
        styles = graph.input("styles", np.int64, ["texts", "length"])
        styled = graph.step("Gather", weights_of(self.styles.weight), styles)
        state = graph.step("Add", graph.step("DequantizeLinear", words, self.word_scale()), styled)
        for block in self.each_block():
            state = block.export(graph, state)
        final = _export_rounded(graph, _export_normalised(graph, state))
        return graph.serialised(in_floats(graph, final, _STATE_BYTES, self.head))


def _normalised(state: Tensor) -> Tensor:
    return nn.functional.hardtanh(rms_norm(state, (WIDTH,), eps=_EPSILON), -LARGEST_STATE, LARGEST_STATE)


def _export_normalised(graph: Graph, state: str) -> str:
    """The runtime's name for RMS normalisation, which takes half as long as centring too."""
    return graph.step("SimplifiedLayerNormalization", state, np.ones(WIDTH, np.float32), epsilon=_EPSILON)


def _export_rounded(graph: Graph, normal: str) -> str:
    return graph.step("QuantizeLinear", normal, _STATE_BYTES.scale, _STATE_BYTES.zero)
