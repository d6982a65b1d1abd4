"""A multilingual tagger: words in, a row of logits for each out."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recommender.language.base_model import to_pieces
from recommender.language.changes import Weights, changed_weights
from recommender.language.network import Network


class Tagger(Network):
    def __init__(self, changes: Path) -> None:
        self._changes = changes

    def logits(self, words: Sequence[str], kind: int) -> NDArray[np.float32]:
        pieces = to_pieces(words)
        return self._run(pieces.ids, kind)[pieces.of_word]

    def _name(self) -> str:
        return f"{self._changes.stem}-{hashlib.sha256(self._changes.read_bytes()).hexdigest()[:16]}"

    def _weights(self) -> Weights:
        return changed_weights(self._changes)
