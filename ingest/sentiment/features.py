"""Hashed n-gram features of clauses, built a whole batch at a time."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ingest.clauses.grammar import vader
from ingest.clauses.split import Clause

BITS = 20
FEATURES = 1 << BITS
NEGATION_REACH = 4
_MIX = np.uint64(0x9E3779B97F4A7C15)

Codes = NDArray[np.uint64]


def clause_features(clauses: Sequence[Clause]) -> csr_array:
    """One row a clause, scaled so that a long clause is not more certain for its length alone."""
    lengths = np.fromiter((len(clause.words) + 2 for clause in clauses), np.int64, len(clauses))
    padded = chain.from_iterable(("<", *clause.words, ">") for clause in clauses)
    coded = np.fromiter(map(_code, padded), np.uint64, int(lengths.sum()))
    role = np.frombuffer("".join(f"<{clause.roles}>" for clause in clauses).encode(), np.uint8).astype(np.uint64)
    word, valence = coded >> np.uint64(4), coded & np.uint64(15)
    position = np.arange(len(word))
    row = np.repeat(np.arange(len(clauses)), lengths)
    last_negation = np.maximum.accumulate(np.where(role == ord("X"), position, -NEGATION_REACH - 1))
    negated = (position > last_negation) & (position - last_negation <= NEGATION_REACH)
    negated = (negated & (row[np.maximum(last_negation, 0)] == row)).astype(np.uint64)
    # Any topic can be praised or blamed, so most n-grams see only that a topic is there.
    masked = np.where(role == ord("N"), role, word)
    graded = np.where(valence > 0, valence, role)

    def ahead(codes: Codes, steps: int) -> Codes:
        return np.roll(codes, -steps)

    templates = [
        (0, masked, negated),
        (0, graded, negated),
        (0, word),
        (1, masked, ahead(masked, 1)),
        (1, word, ahead(word, 1)),
        (1, masked, ahead(graded, 1)),
        (2, masked, ahead(masked, 1), ahead(masked, 2)),
        (2, word, ahead(word, 2)),
        (2, graded, ahead(masked, 1), ahead(graded, 2)),
        (3, masked, ahead(masked, 3)),
    ]
    columns = np.empty((len(word), len(templates)), np.int32)
    inside = np.empty(columns.shape, bool)
    for number, (reach, *parts) in enumerate(templates):
        hashed = np.full(len(word), number + 1, np.uint64)
        for part in parts:
            hashed = (hashed * _MIX + part) * _MIX
            hashed ^= hashed >> np.uint64(29)
        columns[:, number] = (hashed * _MIX) >> np.uint64(64 - BITS)
        inside[:, number] = np.roll(row, -reach) == row
        inside[len(word) - reach :, number] = False
    counts = np.bincount(row, inside.sum(axis=1), len(clauses)).astype(np.int64)
    values = np.repeat((lengths**-0.5).astype(np.float32), counts)
    starts = np.concatenate([[0], counts.cumsum()]).astype(np.int32)
    return csr_array((values, columns[inside], starts), shape=(len(clauses), FEATURES))


@lru_cache(maxsize=200_000)
def _code(word: str) -> int:
    """The word's hash, with VADER's valence in the low bits so that a word unseen in training still counts."""
    valence = vader().lexicon.get(word, 0.0)
    grade = 0 if abs(valence) < 0.5 else 1 + (valence > 0) + 2 * (abs(valence) >= 2)
    return int(zlib.crc32(("0" if word.isdigit() else word).encode()) << 4 | grade)
