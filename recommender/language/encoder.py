"""A phrase's meaning as a vector, by the multilingual model as its makers left it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from recommender.language.base_model import to_pieces
from recommender.language.changes import Weights, base_weights
from recommender.language.network import Network
from recommender.language.words import split_words

ENOUGH_WORDS = 48


class _Encoder(Network):
    def vector(self, phrase: str) -> NDArray[np.float32]:
        words = split_words([phrase[: 20 * ENOUGH_WORDS]]).written[:ENOUGH_WORDS]
        mean = self._run([to_pieces(words).ids], kinds=[0])[0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean))

    def _name(self) -> str:
        return "encoder"

    def _weights(self) -> Weights:
        """A tagger that has learnt nothing, and whose last layer passes its input on."""
        weights = base_weights()
        nothing = np.zeros_like(weights["embeddings.LayerNorm.bias"])
        head = np.eye(len(nothing), dtype=np.float32)
        return weights | {"kinds.weight": nothing[None], "head.weight": head, "head.bias": nothing}


vector = lru_cache(10_000)(_Encoder().vector)
