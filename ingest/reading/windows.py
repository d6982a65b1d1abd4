"""The stretches of words that a reader sees at once. A long sentence is read in overlapping ones."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recommender.language.base_model import MAX_WORDS
from recommender.language.words import Indices, Words

MARGIN = 12  # words of context on either side of those whose answers are kept

Logits = NDArray[np.float32]  # words x channels
UNREAD = -20.0  # every logit of a word that no reader saw


@dataclass(frozen=True)
class Windows:
    sentence: Indices
    start: Indices  # these count the words of the whole batch
    length: Indices
    keep_from: Indices
    keep_to: Indices

    @classmethod
    def over(cls, words: Words, sentences: Indices) -> "Windows":
        stride = MAX_WORDS - 2 * MARGIN
        lengths = np.diff(words.edges)[sentences]
        counts = np.where(lengths <= MAX_WORDS, lengths > 0, -(-lengths // stride))
        sentence = np.repeat(sentences, counts)
        number = np.arange(len(sentence)) - np.repeat(counts.cumsum() - counts, counts)
        first, last = words.edges[sentence], words.edges[sentence + 1]
        keep_from = first + number * stride
        keep_to = np.where(last - first <= MAX_WORDS, last, np.minimum(keep_from + stride, last))
        start, end = np.maximum(keep_from - MARGIN, first), np.minimum(keep_to + MARGIN, last)
        return cls(sentence, start, end - start, keep_from, keep_to)
