"""How good a quote a clause makes."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ingest.reading.anchors import Anchors
from ingest.reading.channels import OPENS_CLAUSE
from ingest.reading.clauses import Clauses
from ingest.reading.shipped import english_words
from ingest.reading.tagging import Tagged
from recommender.language.words import UNSPACED

# Chosen by reading featured quotes.
FULL_WORDS, LONG_WORDS = 9, 18  # a shorter clause gives no detail, and a longer one is not read
CHARACTER_WORDS = 0.6  # what a character of a script without spaces counts as
EACH_OTHER_TOPIC, MIXED, MISSPELT, SHOUTED, IN_MID_SENTENCE = 0.85, 0.6, 0.7, 0.6, 0.85


def clause_quality(tagged: Tagged, clauses: Clauses, opinions: Anchors) -> NDArray[np.float64]:
    """0 to 1. The best is whole, about one thing, on one side, well spelt, and long enough to give a detail."""
    words = tagged.sentences.words
    length = clauses.total(words.each(_length, float)).clip(0.5)
    quality = np.minimum(1, np.minimum((length + 1) / (FULL_WORDS + 1), LONG_WORDS / length))

    def count(chosen: NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.bincount(opinions.clause[chosen], minlength=len(clauses))

    praise, complaints = count(opinions.side > 0), count(opinions.side < 0)
    quality *= EACH_OTHER_TOPIC ** (praise + complaints - 1).clip(0) * np.where(praise * complaints > 0, MIXED, 1)

    unfamiliar = clauses.total(words.each(_is_unfamiliar, bool))
    quality *= MISSPELT ** (unfamiliar * tagged.routes.is_english[clauses.text])
    quality *= np.where(clauses.total(words.each(str.isupper, bool)) > clauses.lengths / 2, SHOUTED, 1)
    quality *= np.where(words.each(str.islower, bool)[clauses.first_word], IN_MID_SENTENCE, 1)
    return np.asarray(quality * _wholeness(tagged, clauses))


def quotability(found: Anchors, quality: NDArray[np.float64]) -> NDArray[np.intp]:
    """0 to 100. A quote on the wrong side does the most harm, so confidence counts most."""
    return np.ceil(100 * quality[found.clause] * found.confidence**3).astype(np.intp)


def _is_unfamiliar(word: str) -> bool:
    return word.islower() and word not in english_words()


def _length(word: str) -> float:
    return CHARACTER_WORDS if UNSPACED.match(word) else word[0].isalnum()


def _wholeness(tagged: Tagged, clauses: Clauses) -> NDArray[np.float64]:
    """How sure the reader is of the cut at either end, and that there is none inside."""
    words = tagged.sentences.words
    is_sentence_start = np.diff(words.text, prepend=-1) > 0
    doubt = np.where(is_sentence_start, 0, expit(-np.abs(tagged.logits[:, OPENS_CLAUSE])))
    so_far = np.append(0, np.round(1000 * doubt).astype(np.int64).cumsum())  # whole numbers add alike in any batch
    sentence = words.text[clauses.first_word]
    # One word further on each side takes in a joining word or a comma that was trimmed.
    start = np.maximum(clauses.first_word - 1, words.edges[sentence])
    end = np.minimum(clauses.last_word + 3, words.edges[sentence + 1])
    return np.asarray(np.exp((so_far[start] - so_far[end]) / 1000))
