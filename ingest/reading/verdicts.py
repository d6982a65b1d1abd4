"""Each clause's verdict as a whole, from -1 to 1, whether or not it names an aspect."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ingest.reading import channels
from ingest.reading.anchors import Anchors
from ingest.reading.clauses import Clauses
from ingest.reading.tagging import Tagged
from ingest.reading.tone import ToneModel, clause_features

LEANING_SAY = 0.5  # of the reader's leaning, which knows the box, beside the classifier's log-odds
CLEAR = 0.4  # a verdict this far from 0 is one

Verdicts = NDArray[np.float64]


def leanings(tagged: Tagged, clauses: Clauses) -> Verdicts:
    """The reader's log-odds of praise against complaint, if the clause judges at all."""
    polarity = tagged.logits[:, channels.POLARITY]
    return clauses.total(polarity[:, -1] - polarity[:, 0]) / clauses.lengths


def reader_verdicts(opinions: Anchors, clauses: Clauses) -> Verdicts:
    """The mean of its opinions, and NaN for a clause with none."""
    counts = np.bincount(opinions.clause, minlength=len(clauses))
    totals = np.bincount(opinions.clause, opinions.side * opinions.confidence, len(clauses))
    return np.where(counts > 0, totals / counts.clip(1), np.nan)


def clause_verdicts(tagged: Tagged, clauses: Clauses, opinions: Anchors, tone: ToneModel) -> Verdicts:
    """The classifier knows English alone, so in other languages the reader decides."""
    leaning = leanings(tagged, clauses)
    scores = tone.scores(clause_features(tagged.sentences.words, clauses.of_word, len(clauses)))
    complaint, _, praise = np.exp(scores.clip(-30, 30) + LEANING_SAY * np.outer(leaning, [-0.5, 0, 0.5])).T
    by_classifier = (praise - complaint) / (praise + 1 + complaint)
    by_reader = reader_verdicts(opinions, clauses)
    by_classifier[np.isnan(by_reader) & _dislikes_nothing(tagged, clauses)] = 0
    by_reader = np.where(np.isnan(by_reader), expit(leaning) - 0.5, by_reader)
    return np.where(tagged.routes.is_english[clauses.text], by_classifier, by_reader)


def _dislikes_nothing(tagged: Tagged, clauses: Clauses) -> NDArray[np.bool_]:
    """The classifier sees no box, and the same word in the liked one is a complaint."""
    sentences, words = tagged.sentences, tagged.sentences.words
    is_nothing = words.each(_is_nothing, bool)[clauses.first_word]
    return np.asarray(is_nothing & (sentences.box[words.text[clauses.first_word]] == channels.Box.DISLIKED))


def _is_nothing(word: str) -> bool:
    return word.lower() in ("nothing", "none")


def review_tones(verdicts: Verdicts, review_of_clause: NDArray[np.intp], reviews: int) -> Verdicts:
    """The mean of a review's verdicts, with one more of nothing, so that a single remark makes no rave."""
    balance, weight = (np.bincount(review_of_clause, values, reviews) for values in (verdicts, np.abs(verdicts)))
    return np.asarray(balance / (weight + 1))
