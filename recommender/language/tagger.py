"""A multilingual tagger: words in, a row of logits for each out."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.language.base_model import to_pieces
from recommender.language.changes import Weights, changed_weights
from recommender.language.network import Network

PIECES_AT_ONCE = 16_384


class Passage(NamedTuple):
    words: tuple[str, ...]
    kind: int


class Tagger(Network):
    def __init__(self, changes: Path) -> None:
        self._changes = changes

    def logits(self, words: Sequence[str], kind: int) -> NDArray[np.float32]:
        pieces = to_pieces(words)
        return self._run([pieces.ids], [kind])[0, pieces.of_word]

    def logits_together(self, passages: Sequence[Passage]) -> list[NDArray[np.float32]]:
        """For a GPU, which one passage leaves idle. Those of one length go together, so that none is padded."""
        pieces, of_length = [to_pieces(passage.words) for passage in passages], defaultdict(list)
        for number, cut in enumerate(pieces):
            of_length[len(cut.ids)].append(number)
        logits: dict[int, NDArray[np.float32]] = {}
        for length, numbers in of_length.items():
            at_once = PIECES_AT_ONCE // length
            for group in (numbers[first : first + at_once] for first in range(0, len(numbers), at_once)):
                rows = self._run([pieces[number].ids for number in group], [passages[number].kind for number in group])
                logits |= {number: own[pieces[number].of_word] for number, own in zip(group, rows, strict=True)}
        return [logits[number] for number in range(len(passages))]

    def _name(self) -> str:
        return f"{self._changes.stem}-{hashlib.sha256(self._changes.read_bytes()).hexdigest()[:16]}"

    def _weights(self) -> Weights:
        return changed_weights(self._changes)
