"""Each text's language, and so which reader takes it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ingest.language_identifier import ENGLISH, language_odds
from ingest.reading.sentences import Sentences
from ingest.reading.shipped import english_words
from ingest.sources.own_words import own_words
from recommender.language.base_model import LANGUAGES

SURELY_ENGLISH = 0.8  # of its words are; the identifier is slow, and guesses wildly on short texts
MAYBE_ENGLISH, ENGLISH_ODDS = 0.5, 0.02  # this share of its words will do where the identifier gives these odds
LIKELY = 0.5  # a language is stored from these odds on
CERTAIN, CERTAIN_WORDS = 0.9, 4  # and a text is skipped from these


@dataclass(frozen=True)
class Routes:
    """One entry for each text."""

    language: NDArray[np.object_]  # its code, or None where that is unclear
    is_english: NDArray[np.bool_]
    is_skipped: NDArray[np.bool_]  # the model does not know its language


def route(texts: Sequence[str], sentences: Sentences) -> Routes:
    words = sentences.words
    text, is_worded = sentences.text[words.text], words.each(_is_worded, bool)
    is_familiar = is_worded & words.each(_is_english, bool)
    lengths = np.bincount(text[is_worded], minlength=len(texts))
    familiar = np.bincount(text[is_familiar], minlength=len(texts))

    language, is_skipped = np.where(lengths > 0, ENGLISH, None), np.zeros(len(texts), bool)  # type: ignore[call-overload]
    for number in np.flatnonzero(familiar < SURELY_ENGLISH * lengths).tolist():
        odds = language_odds(texts[number][slice(*own_words(texts[number]).span)])
        likeliest = max(odds, key=odds.__getitem__)
        if familiar[number] >= MAYBE_ENGLISH * lengths[number] and odds[ENGLISH] >= ENGLISH_ODDS:
            continue
        is_known = likeliest in LANGUAGES
        is_skipped[number] = not is_known and odds[likeliest] >= CERTAIN and lengths[number] >= CERTAIN_WORDS
        language[number] = likeliest if is_skipped[number] or (is_known and odds[likeliest] >= LIKELY) else None
    return Routes(language, language == ENGLISH, is_skipped)


def _is_worded(word: str) -> bool:
    return word[0].isalpha()


def _is_english(word: str) -> bool:
    return word.lower() in english_words()
