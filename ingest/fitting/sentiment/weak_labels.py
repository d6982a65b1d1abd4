"""Training labels from VADER, corrected by the reader and by the box that the guest wrote in."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ingest.reading.findings import SampleClause
from recommender.domain.reviews import Polarity

VADER_THRESHOLD = 0.25
VADER_MAX_CHARACTERS = 400  # its time is quadratic in the length
CLEAR_VERDICT = 0.25  # opinions that net to less than this are mixed
STRONG_LEANING = 3.0  # log-odds at which the reader's leaning and the box need no help from VADER

_SYMBOL = re.compile("[\u2190-\U0010ffff]")


@cache
def vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()


def vader_label(text: str, longest: int = VADER_MAX_CHARACTERS) -> Polarity:
    # It spells out each emoji in several words, so a flood of them would be a long text again.
    capped = text[:40] + _SYMBOL.sub("", text[40:longest])
    compound = vader().polarity_scores(capped)["compound"]
    return Polarity((compound > VADER_THRESHOLD) - (compound < -VADER_THRESHOLD))


def vader_labels(texts: Sequence[str], longest: int = VADER_MAX_CHARACTERS) -> NDArray[np.int8]:
    # VADER knows "didnt" but not "didn t".
    return np.array([vader_label(re.sub(r"n t\b", "nt", text), longest) for text in texts], np.int8)


def corrected_labels(clauses: Sequence[SampleClause], by_vader: NDArray[np.int8]) -> NDArray[np.int8]:
    """The reader's opinions decide where it has any. It has none on the stay as a whole, and there VADER does."""
    verdict, leaning, box = np.array([(clause.verdict, clause.leaning, clause.box) for clause in clauses]).T
    choices = {
        "the reader": (~np.isnan(verdict), np.sign(verdict) * (np.abs(verdict) >= CLEAR_VERDICT)),
        "VADER, unless the reader leans the other way": (by_vader * leaning > 0, by_vader),
        "the box, where the reader leans well toward it": (box * leaning >= STRONG_LEANING, box),
    }
    applies, labels = zip(*choices.values(), strict=True)
    return np.asarray(np.select(applies, labels, Polarity.NEUTRAL), np.int8)
