"""From a request's words to the reader's marks on them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from recommender.language.base_model import to_pieces
from recommender.language.tagger import Tagger
from recommender.language.words import split_words
from recommender.wishes.marks import (
    OTHER,
    STRENGTH_COLUMNS,
    TAG_COLUMNS,
    TAGS,
    Mark,
    MarkedRequest,
    MarkedWord,
    Strength,
)

REQUEST_KIND = 0  # the tagger's only kind of text
LONGEST_PASSAGE = 160  # pieces, about those of the longest examples
FAINTEST = 0.25
FAINTEST_OTHER = 0.15  # it leads only to an offer, and rare words get faint marks
SURE_MUST = 0.7  # a wrong must hides hotels, and a missed one only ranks them lower

_SENTENCE_ENDS = frozenset(".!?。！？")

Probabilities = NDArray[np.float64]


def mark_request(tagger: Tagger, text: str) -> MarkedRequest:
    words = split_words([text])
    if not words.written:
        return MarkedRequest(text, [], [])
    logits = np.concatenate([tagger.logits(passage, REQUEST_KIND) for passage in _passages(words.written)])
    odds = np.exp(logits.astype(float).clip(-30, 30))
    tags = odds[:, TAG_COLUMNS] / (1 + odds[:, TAG_COLUMNS])
    strengths = odds[:, STRENGTH_COLUMNS] / odds[:, STRENGTH_COLUMNS].sum(axis=1, keepdims=True)
    marked = list(map(MarkedWord, words.written, words.start.tolist(), words.end.tolist(), map(_strength, strengths)))
    return MarkedRequest(text, marked, list(_marks(marked, tags, strengths)))


def _passages(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """A long text is halved, between sentences where it can be."""
    if len(to_pieces(words).ids) <= LONGEST_PASSAGE:
        yield words
        return
    middle = len(words) // 2
    breaks = [place for place in range(1, len(words)) if words[place - 1] in _SENTENCE_ENDS]
    cut = min(breaks, key=lambda place: abs(place - middle), default=middle)
    yield from _passages(words[:cut])
    yield from _passages(words[cut:])


def _marks(words: list[MarkedWord], tags: Probabilities, strengths: Probabilities) -> Iterator[Mark]:
    confidence = tags.max(axis=1)
    likeliest = list(map(_tag, tags))
    for tag, run in groupby(range(len(words)), likeliest.__getitem__):
        if tag:
            places = list(run)
            strength = _strength(np.average(strengths[places], axis=0, weights=confidence[places]))
            yield Mark(tag, words[places[0]].start, words[places[-1]].end, float(confidence[places].max()), strength)


def _tag(probabilities: Probabilities) -> str | None:
    tag = TAGS[probabilities.argmax()]
    return tag if probabilities.max() >= (FAINTEST_OTHER if tag == OTHER else FAINTEST) else None


def _strength(probabilities: Probabilities) -> Strength:
    likeliest = list(Strength)[probabilities.argmax()]
    return Strength.WANTED if likeliest == Strength.MUST and probabilities.max() < SURE_MUST else likeliest
