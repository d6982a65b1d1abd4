"""Cutting texts into the words that the taggers read, in any script and a whole batch at a time.

A punctuation mark is a word, and so is each character of a script that is written without spaces. "Didn't" gives
the same two words as "didn t", and "weakBreakfast" the same as "weak Breakfast".
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommender.language.spellings import Spellings, Trait

Indices = NDArray[np.intp]

# Thai, Lao, Burmese, Khmer, kana and Chinese characters.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff]")

_SPACE, _ALONE, _JOINER, _LOWER, _UPPER, _OTHER_LETTER = range(6)
_LAST_CLASSIFIED = 0xFFFF  # beyond it are emoji and rare characters, each a word


@dataclass(frozen=True)
class Words:
    """The words of several texts, one text after another."""

    spellings: Spellings
    spelling: Indices  # each word's number among them
    start: Indices  # offsets into the word's own text
    end: Indices
    text: Indices  # the number of that text
    texts: int

    @cached_property
    def edges(self) -> Indices:
        """Text `n` has the words from `edges[n]` up to `edges[n + 1]`."""
        return np.searchsorted(self.text, np.arange(self.texts + 1))

    @cached_property
    def written(self) -> list[str]:
        written: list[str] = self.each(str, object).tolist()
        return written

    def each(self, trait: Trait, kind: type) -> NDArray[Any]:
        """Something that depends on a word's spelling alone, worked out once for each spelling."""
        return self.spellings.table(trait, kind)[self.spelling]


def split_words(texts: Sequence[str], spellings: Spellings | None = None) -> Words:
    """`spellings` are those of earlier batches, which most of this one's will be among."""
    joined = f" {' '.join(texts)}  "
    codes = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
    kinds = _character_kinds()[np.minimum(codes, _LAST_CLASSIFIED)]
    is_letter, is_lower = kinds >= _LOWER, kinds == _LOWER
    is_alone = (kinds == _ALONE) | ((kinds == _JOINER) & ~(np.roll(is_letter, 1) & np.roll(is_letter, -1)))
    is_glued = (kinds == _UPPER) & np.roll(is_lower, -1) & np.roll(is_lower, -2)
    continues = is_letter & np.roll(is_letter, 1) & ~is_glued
    is_inside = is_letter | is_alone
    starts = np.flatnonzero(is_inside & ~continues)
    ends = np.flatnonzero(is_inside & ~np.roll(continues, -1)) + 1

    text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
    text = np.repeat(np.arange(len(texts)), np.diff(np.searchsorted(starts, text_starts)))
    distinct, spelling = np.unique(_hashes(codes, starts, ends), return_inverse=True)
    example = np.empty(len(distinct), np.intp)
    example[spelling] = np.arange(len(spelling))
    written = [joined[start:end] for start, end in zip(starts[example].tolist(), ends[example].tolist(), strict=True)]
    spellings = spellings or Spellings()
    spelling = spellings.numbers(written)[spelling]
    return Words(spellings, spelling, starts - text_starts[text], ends - text_starts[text], text, len(texts))


def _hashes(codes: NDArray[np.uint32], starts: Indices, ends: Indices) -> NDArray[np.uint64]:
    """Each word's characters times a random number for each place. It spares making a string of every word."""
    lengths = ends - starts
    firsts = lengths.cumsum() - lengths
    place = np.arange(lengths.sum()) - np.repeat(firsts, lengths)
    factors = np.random.default_rng(0).integers(2**64, size=lengths.max(initial=0), dtype=np.uint64)
    return np.add.reduceat(codes[np.repeat(starts, lengths) + place] * factors[place], firsts)


@cache
def _character_kinds() -> NDArray[np.uint8]:
    return np.array([*map(_kind, map(chr, range(_LAST_CLASSIFIED))), _ALONE], np.uint8)


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if character in "'’´`-/":
        return _JOINER
    if category[0] in "ZC" or character == "\ufe0f":  # the last only asks for an emoji in colour
        return _SPACE
    if category[0] in "PS" or UNSPACED.match(character):
        return _ALONE
    return {"Ll": _LOWER, "Lu": _UPPER}.get(category, _OTHER_LETTER)
