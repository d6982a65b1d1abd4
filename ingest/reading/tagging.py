"""Logits for every word of a batch, from whichever reader suits its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ingest.columnar import chosen_rows
from ingest.reading import channels
from ingest.reading.careful import careful_logits
from ingest.reading.channels import Box
from ingest.reading.doubt import expected_mistakes
from ingest.reading.routing import Routes, route
from ingest.reading.sentences import Sentences, cut_sentences
from ingest.reading.shipped import careful_reader, quick_reader
from ingest.reading.windows import Logits, Windows
from recommender.language.runtime import has_gpu

# Expected mistakes for each word. Measured: they send over half of English prose to the careful reader, or a twentieth.
# Boxes gain too little for the time.
SECOND_OPINION_FROM, SECOND_OPINION_IN_MUCH_PROSE = 0.005, 0.03
STARTING_WORDS = 10  # what it costs the careful reader to start on a sentence
CAREFUL_WORD_EFFORT, GPU_WORD_EFFORT = 20, 2  # measured against an English word, with its counting and storing
SUSPECTED = -1.0  # a logit; a false report of bed bugs or theft is unfair to a hotel, so the careful reader checks each

# The careful reader's say in a sentence that both read, for each channel.
CAREFUL_SAY = np.full(channels.CHANNELS, 0.6, np.float32)
CAREFUL_SAY[channels.ALERTS] = 1


@dataclass(frozen=True)
class Tagged:
    sentences: Sentences
    routes: Routes
    logits: Logits
    effort: int  # what reading it takes, in words of the quick reader

    @cached_property
    def is_english_word(self) -> NDArray[np.bool_]:
        return self.routes.is_english[self.sentences.text[self.sentences.words.text]]


def tag_quickly(texts: Sequence[str], boxes: Sequence[Box]) -> Tagged:
    """The English alone, by the quick reader alone."""
    sentences = cut_sentences(texts, boxes)
    routes, words = route(texts, sentences), sentences.words
    english = Windows.over(words, np.flatnonzero(routes.is_english[sentences.text]))
    return Tagged(sentences, routes, quick_reader().logits(words, sentences.box, english), len(words.text))


def tag(texts: Sequence[str], boxes: Sequence[Box], has_much_prose: bool = False) -> Tagged:
    tagged = tag_quickly(texts, boxes)
    sentences, logits, windows = tagged.sentences, tagged.logits, _careful_windows(tagged, has_much_prose)
    for kept, second in careful_logits(careful_reader(), sentences.words, sentences.box, windows):
        say = CAREFUL_SAY if tagged.is_english_word[kept.start] else 1
        logits[kept] = say * second + (1 - say) * logits[kept]
    return replace(tagged, effort=tagged.effort + _careful_effort(windows))


def tagging_effort(texts: Sequence[str], boxes: Sequence[Box], has_much_prose: bool) -> int:
    """What `tag` would take, found without the careful reader."""
    tagged = tag_quickly(texts, boxes)
    return tagged.effort + _careful_effort(_careful_windows(tagged, has_much_prose))


def _careful_effort(windows: Windows) -> int:
    return (GPU_WORD_EFFORT if has_gpu() else CAREFUL_WORD_EFFORT) * int(np.sum(windows.length + STARTING_WORDS))


def _careful_windows(tagged: Tagged, has_much_prose: bool) -> Windows:
    """All of a doubtful sentence, and of any other only those in which a grave alert is suspected."""
    words = tagged.sentences.words
    is_doubtful = _is_doubtful(tagged, SECOND_OPINION_IN_MUCH_PROSE if has_much_prose else SECOND_OPINION_FROM)
    suspects = np.nonzero(tagged.logits[:, channels.GRAVE_ALERTS] > SUSPECTED)[0]
    windows = Windows.over(words, np.union1d(np.flatnonzero(is_doubtful), words.text[suspects]))
    has_suspect = np.searchsorted(suspects, windows.keep_from) < np.searchsorted(suspects, windows.keep_to)
    return chosen_rows(windows, is_doubtful[windows.sentence] | has_suspect)


def _is_doubtful(tagged: Tagged, least_doubt: float) -> NDArray[np.bool_]:
    """For each sentence. It depends on nothing but the sentence and its text's language."""
    sentences, words = tagged.sentences, tagged.sentences.words
    is_english, is_skipped = tagged.routes.is_english[sentences.text], tagged.routes.is_skipped[sentences.text]
    is_doubtful = is_english & (sentences.box == Box.FREE)
    if is_doubtful.any():
        doubt = expected_mistakes(words, tagged.logits) / (np.diff(words.edges) + STARTING_WORDS)
        is_doubtful &= doubt >= least_doubt
    return np.asarray(is_doubtful | (~is_english & ~is_skipped))
