"""The corpus's own classifier: a linear model over hashed words and pairs, as plain arrays."""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recommender.language.words import Indices, Words

BITS = 20
FEATURES = 1 << BITS
_REACH = 2  # a word is paired with this many before it, so that "not very good" is seen
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class ToneModel:
    """Log-odds of a complaint and of praise, each against a clause with no verdict."""

    weights: NDArray[np.float32]  # features x 2
    bias: NDArray[np.float32]

    def scores(self, features: csr_array) -> NDArray[np.float32]:
        """A column for each polarity, from negative to positive."""
        return np.asarray(np.insert(features @ self.weights + self.bias, 1, 0, axis=1), np.float32)

    def blend(self, other: "ToneModel", share: float) -> "ToneModel":
        """This model moved `share` of the way to the other."""
        return ToneModel(
            self.weights + np.float32(share) * (other.weights - self.weights),
            self.bias + np.float32(share) * (other.bias - self.bias),
        )


def clause_features(words: Words, clause_of_word: Indices, clauses: int) -> csr_array:
    """One row a clause, scaled so that a long one is not more certain for its length. Clause -1 is none."""
    inside = clause_of_word >= 0
    codes, clause = words.each(_code, np.uint64)[inside], clause_of_word[inside]
    lengths = np.bincount(clause, minlength=clauses)
    place = np.arange(len(clause)) - (lengths.cumsum() - lengths)[clause]
    columns = [codes * _MIX]
    for back in range(1, _REACH + 1):
        earlier = np.where(place >= back, np.roll(codes, back), 0) + np.uint64(back)
        columns.append((earlier * _MIX + codes) * _MIX)
    features = (np.column_stack(columns) >> np.uint64(64 - BITS)).astype(np.int32).ravel()
    values = np.repeat((lengths.clip(1) ** -0.5).astype(np.float32), lengths * len(columns))
    starts = np.append(0, lengths.cumsum() * len(columns)).astype(np.int32)
    return csr_array((values, features, starts), shape=(clauses, FEATURES))


def _code(word: str) -> int:
    return zlib.crc32(("0" if word.isdigit() else word.lower()).encode(errors="replace"))
