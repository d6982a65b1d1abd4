"""Where a text's sentences end."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ingest.reading.channels import Box
from ingest.sources.own_words import Span, own_words
from recommender.language.spellings import Spellings
from recommender.language.words import Indices, Words, split_words

SPELLINGS_KEPT = 1_000_000  # characters; the Booking.com reviews have fewer

_FULL_STOPS = tuple(".!?。！？")
_SENTENCE_END = re.compile(
    r"""[.!?…\n。！？؟।•](?<!\bSt\.)(?<!\b[MD]r\.)(?<!\bMrs\.)(?<!(?<![\w'’])[A-Za-z]\.)
        (?:(?<!\.)|(?![a-z\d]))  # a dot inside 8.30 or booking.com ends nothing
        [.!?…。！？"”’)」]*\s*""",
    re.VERBOSE,
)
# A scraper joined two boxes with nothing between: "weakBreakfast" and "NothingKind", but not "on TripAdvisor".
_GLUED = re.compile(r"(?:^N/A|^[A-Z][a-z]{2,}|\b[a-z]{3,})(?=[A-Z][a-z]{2})")
_INNER_CAPITAL = re.compile(r"[A-Z](?<=[a-zA].)[a-z]{2}")
_SHAPES = bytes(
    ord("a" if one.islower() else "A" if one.isupper() else " " if one in " 0123456789" else "?")
    for one in map(chr, range(256))
)


def sentence_spans(text: str, within: Span) -> list[Span]:
    """They cover all of `within`. A text without punctuation is one sentence, which the reader cuts into clauses."""
    spans, start = [], within.start
    ends = [stop.end() for stop in _SENTENCE_END.finditer(text, *within)]
    if _INNER_CAPITAL.search(text):  # which is far quicker to look for
        ends = sorted([*ends, *(glued.end() for glued in _GLUED.finditer(text, *within))])
    for end in ends:
        spans.append(Span(start, end))
        start = end
    return [*spans, Span(start, within.end)] if start < within.end else spans


@dataclass(frozen=True)
class Sentences:
    """Those of a batch of texts, in order."""

    words: Words
    text: Indices  # the number of the text that holds it
    offset: Indices  # where it starts in that text
    box: Indices
    is_cut_off: NDArray[np.bool_]


def _is_bare(text: str) -> bool:
    """With no punctuation, glued words or date at its end, it is one sentence and all the guest's. Most boxes are."""
    if not (text[-1:].isalpha() and text.isascii()):
        return False
    shape = text.encode().translate(_SHAPES)
    return ord("?") not in shape and shape.find(b"aA") < 0


def cut_sentences(texts: Sequence[str], boxes: Sequence[Box]) -> Sentences:
    written, numbers, offsets, cut_off = [], [], [], []
    for number, text in enumerate(texts):
        if _is_bare(text):
            written.append(text)
            numbers.append(number)
            offsets.append(0)
            continue
        own = own_words(text)
        spans = sentence_spans(text, own.span)
        for start, end in spans:
            written.append(text[start:end])
            numbers.append(number)
            offsets.append(start)
        if own.is_cut_off and spans and not written[-1].rstrip().endswith(_FULL_STOPS):
            cut_off.append(len(written) - 1)
    of_text = np.array(numbers, np.intp)
    is_cut_off = np.isin(np.arange(len(written)), cut_off)
    words = split_words(written, _spellings_met())
    return Sentences(words, of_text, np.array(offsets, np.intp), np.array(boxes, np.intp)[of_text], is_cut_off)


class _Met(threading.local):
    def __init__(self) -> None:
        self.spellings = Spellings()


_met = _Met()


def _spellings_met() -> Spellings:
    if _met.spellings.characters > SPELLINGS_KEPT:
        _met.spellings = Spellings()
    return _met.spellings
