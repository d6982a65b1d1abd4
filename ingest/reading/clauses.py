"""Clauses: a sentence is cut wherever the reader says that a new statement opens."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ingest.reading.channels import OPENS_CLAUSE
from ingest.reading.tagging import Tagged
from recommender.language.words import Indices

NO_CLAUSE = -1

# Trimmed from a clause's ends, so that it reads as a quote.
_STOPS = frozenset(",.;:!?-–—…•*+&、。，！？；：،؟।")
_JOINING = frozenset("and but und aber et mais y pero ma e mas maar и но dan tapi ve ama".split())


@dataclass(frozen=True)
class Clauses:
    of_word: Indices  # NO_CLAUSE for a word that was trimmed, left unread, or is in a clause that a site cut off
    first_word: Indices
    last_word: Indices
    text: Indices
    span_start: Indices
    span_end: Indices

    def __len__(self) -> int:
        return len(self.first_word)

    @property
    def lengths(self) -> Indices:
        return self.last_word - self.first_word + 1

    def total(self, of_words: NDArray[np.generic]) -> NDArray[np.float64]:
        """For each clause, the sum of a figure over its words."""
        return np.bincount(self.of_word + 1, of_words, len(self) + 1)[1:].astype(np.float64)


def cut_clauses(tagged: Tagged) -> Clauses:
    sentences, words = tagged.sentences, tagged.sentences.words
    is_stop = words.each(_STOPS.__contains__, bool)
    odds = tagged.logits[:, OPENS_CLAUSE]
    is_inside_a_word = np.diff(odds, prepend=np.inf) == 0  # the characters of a Chinese word share one answer
    opens = (np.diff(words.text, prepend=-1) > 0) | ((odds > 0) & ~is_stop & ~is_inside_a_word)
    piece = opens.cumsum()

    is_read = ~tagged.routes.is_skipped[sentences.text[words.text]]
    is_unfinished = sentences.is_cut_off[words.text] & (piece == piece[words.edges[words.text + 1] - 1])
    is_joining = opens & words.each(_is_joining, bool)
    kept = np.flatnonzero(is_read & ~is_unfinished & ~is_stop & ~is_joining)
    first, last = (kept[np.diff(piece[kept], **edge) != 0] for edge in ({"prepend": -1}, {"append": -1}))

    everyone = np.arange(len(piece))
    of_word = np.searchsorted(first, everyone, "right") - 1
    of_word[everyone > np.append(last, -1)[of_word]] = NO_CLAUSE
    offsets = sentences.offset[words.text[first]]
    text = sentences.text[words.text[first]]
    return Clauses(of_word, first, last, text, offsets + words.start[first], offsets + words.end[last])


def _is_joining(word: str) -> bool:
    return word.lower() in _JOINING
