"""The quick network for boxes. It normalises nothing, so it runs in bytes throughout, and in two thirds of the time."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto
from torch import Tensor, nn
from torch.nn.functional import hardtanh

from recommender.language.base_model import MAX_WORDS
from recommender.language.graph import Graph
from training.byte_steps import HIDDEN_BYTES, Bytes, added, convolved, in_floats, strongest, weights_of
from training.quick_network import STRONGEST_SAY, WIDTH, Block, QuickNetwork

LARGEST_STATE = 6.0  # times its usual size
LARGEST_UPDATE = 3.0  # later blocks change it less, so their bytes can be finer
_STATE_BYTES = Bytes.signed(LARGEST_STATE)


class SlimBlock(nn.Module):
    """A wide block that divides by the usual size of its state, where that one works out each word's."""

    def __init__(self, wide: Block, size_before: float, size_after: float, is_first: bool) -> None:
        super().__init__()
        self.wide, self.size_after = wide, size_after
        # Word vectors are a twentieth the size of the first block's answer, and not worth adding to it.
        self.carried = 0 if is_first else size_before / size_after
        self.largest_update = LARGEST_STATE if is_first else LARGEST_UPDATE

    def forward(self, state: Tensor) -> Tensor:
        wide, largest = self.wide, self.largest_update
        near = _bounded(wide.back(wide.hidden(state)) / self.size_after, largest)
        whole = _bounded(wide.whole(state.amax(dim=1, keepdim=True) * STRONGEST_SAY) / self.size_after, largest)
        update = _bounded(near + whole, largest)
        return _bounded(update + self.carried * state) if self.carried else update

    def export(self, graph: Graph, state: str) -> str:
        wide, fine = self.wide, Bytes.signed(self.largest_update)
        hidden = convolved(graph, state, _STATE_BYTES, wide.near, HIDDEN_BYTES, wide.dilation)
        near = convolved(graph, hidden, HIDDEN_BYTES, wide.back, fine.times(self.size_after))
        highest = strongest(graph, state, MAX_WORDS)
        whole = convolved(graph, highest, _STATE_BYTES.times(STRONGEST_SAY), wide.whole, fine.times(self.size_after))
        update = added(graph, near, fine, whole, fine, fine)
        if not self.carried:
            return update
        return added(graph, state, _STATE_BYTES.times(self.carried), update, fine, _STATE_BYTES)


class SlimNetwork(nn.Module):
    def __init__(self, wide: QuickNetwork, sizes: Sequence[float]) -> None:
        """It takes over the other's weights. `sizes` are the usual ones of the state, before and after each block."""
        super().__init__()
        self.words, self.styles, self.head = wide.words, wide.styles, wide.head
        self._word_scale, self._first_size = float(wide.word_scale()), sizes[0]
        self.blocks = nn.ModuleList(
            SlimBlock(block, before, after, is_first=block is wide.blocks[0])
            for block, (before, after) in zip(wide.each_block(), pairwise(sizes), strict=True)
        )

    def forward(self, words: Tensor, styles: Tensor) -> Tensor:
        state = _bounded((self.words(words) + self.styles(styles)) / self._first_size)
        for block in self.blocks:
            state = block(state)
        logits: Tensor = self.head(state).float()
        return logits

    def exported(self) -> bytes:
        graph = Graph()
        words = graph.input("words", np.int8, ["texts", "length", WIDTH])
        styles = graph.input("styles", np.int64, ["texts", "length"])
        word_bytes = Bytes.signed(127 * self._word_scale / self._first_size)
        unsigned = graph.step("Add", graph.step("Cast", words, to=TensorProto.UINT8), word_bytes.zero)  # it wraps round
        styled = graph.step("Gather", self._style_rows(), styles)
        state = added(graph, unsigned, word_bytes, styled, _STATE_BYTES, _STATE_BYTES)
        for block in self.blocks:
            assert isinstance(block, SlimBlock)
            state = block.export(graph, state)
        return graph.serialised(in_floats(graph, state, _STATE_BYTES, self.head))

    def _style_rows(self) -> NDArray[np.uint8]:
        return _STATE_BYTES.rounded(weights_of(self.styles.weight) / self._first_size)


def usual_sizes(wide: QuickNetwork, words: Tensor, styles: Tensor) -> Tensor:
    """The root mean square of these texts' state, before and after each block."""
    states = [wide.words(words) + wide.styles(styles)]
    for block in wide.each_block():
        states.append(block(states[-1]))
    return torch.stack([state.square().mean().sqrt() for state in states])


def _bounded(state: Tensor, largest: float = LARGEST_STATE) -> Tensor:
    return hardtanh(state, -largest, largest)
