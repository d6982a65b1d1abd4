"""Hashed n-gram features of clauses, built a whole batch at a time."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ingest.reading.rules.grammar import NUISANCES, vader
from ingest.reading.rules.split import Clause

BITS = 22  # most buckets stay empty, so an n-gram that training never saw usually weighs nothing
FEATURES = 1 << BITS
NEGATION_REACH = 4

_BAD, _GOOD, _VERY_BAD, _VERY_GOOD = 1, 2, 3, 4
_MIX = np.uint64(0x9E3779B97F4A7C15)

Codes = NDArray[np.uint64]


def clause_features(clauses: Sequence[Clause]) -> csr_array:
    """One row a clause, scaled so that a long clause is not more certain for its length alone."""
    lengths = np.fromiter((len(clause.words) + 2 for clause in clauses), np.int64, len(clauses))
    padded = chain.from_iterable(("<", *clause.words, ">") for clause in clauses)
    coded = np.fromiter(map(_code, padded), np.uint64, int(lengths.sum()))
    role = np.frombuffer("".join(f"<{clause.roles}>" for clause in clauses).encode(), np.uint8).astype(np.uint64)
    row = np.repeat(np.arange(len(clauses)), lengths)
    grade = coded & np.uint64(15)
    mark = _negation_marks(role, grade, row)

    word = coded + mark
    # Any topic can be praised or blamed, so most n-grams see only that a topic is there.
    masked = np.where((role == ord("N")) & (grade == 0), role, coded) + mark
    graded = np.where((grade > 0) & (role != ord("X")), grade, role) + mark
    templates = [
        [(mark, 0)],
        [(word, 0)],
        [(masked, 0)],
        [(graded, 0)],
        [(word, 0), (word, 1)],
        [(masked, 0), (masked, 1)],
        [(masked, 0), (graded, 1)],
        [(word, 0), (word, 2)],
        [(masked, 0), (masked, 3)],
        [(masked, 0), (masked, 1), (masked, 2)],
        [(graded, 0), (masked, 1), (graded, 2)],
    ]
    words_left = np.repeat(lengths.cumsum(), lengths) - np.arange(len(row))
    columns = np.column_stack([_hash(number, template) for number, template in enumerate(templates)])
    inside = words_left[:, None] > np.array([template[-1][1] for template in templates])
    counts = sum((lengths - template[-1][1]).clip(0) for template in templates)
    values = np.repeat((lengths**-0.5).astype(np.float32), counts)
    starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    return csr_array((values, columns[inside], starts), shape=(len(clauses), FEATURES))


def _negation_marks(role: Codes, grade: Codes, row: NDArray[np.int64]) -> Codes:
    """Makes a negated word a different word. The "no" of "no bad smell" is not the "no" of "no kettle" either."""
    position = np.arange(len(role))
    negator = np.maximum.accumulate(np.where(role == ord("X"), position, 0))
    negated = (position > negator) & (position - negator <= NEGATION_REACH) & (row[negator] == row)
    negated &= role[negator] == ord("X")
    denies_trouble = np.zeros(len(role), bool)
    is_trouble = ((grade == _BAD) | (grade == _VERY_BAD)) & (role != ord("X"))
    # In "could not sleep for the noise", the noise is not what is denied.
    takes_negation = np.isin(role, list(b"NPA&")) & ~is_trouble
    is_untaken = np.maximum.accumulate(np.where(takes_negation, position, 0)) <= negator
    denies_trouble[negator[negated & is_trouble & is_untaken]] = True
    in_denial = denies_trouble | (negated & denies_trouble[negator])
    marks: Codes = (negated + 2 * in_denial).astype(np.uint64) << np.uint64(40)
    return marks


def _hash(number: int, template: list[tuple[Codes, int]]) -> NDArray[np.int32]:
    hashed = np.full(len(template[0][0]), number + 1, np.uint64)
    for codes, ahead in template:
        hashed = (hashed * _MIX + np.roll(codes, -ahead)) * _MIX
        hashed ^= hashed >> np.uint64(29)
    return ((hashed * _MIX) >> np.uint64(64 - BITS)).astype(np.int32)


@lru_cache(maxsize=200_000)
def _code(word: str) -> int:
    """The word's hash, with VADER's valence in the low bits so that a word unseen in training still counts."""
    valence = vader().lexicon.get(word, -1.0 if word in NUISANCES else 0.0)
    grade = (_BAD, _GOOD, _VERY_BAD, _VERY_GOOD)[(valence > 0) + 2 * (abs(valence) >= 2)] if abs(valence) >= 0.5 else 0
    return int(zlib.crc32(("0" if word.isdigit() else word).encode()) << 4 | grade)
