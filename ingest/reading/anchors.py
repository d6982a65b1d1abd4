"""From logits to what the reader found: the words that anchor an opinion, a need or an alert."""

import json
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit, softmax

from ingest.counting.groups import Groups
from ingest.reading import channels, weights
from ingest.reading.clauses import NO_CLAUSE, Clauses
from ingest.reading.tagging import Tagged
from recommender.language.words import Indices

LEAST_CONFIDENCE = 0.45  # F1 is highest near half of itself
_FAINT = -2.0  # no anchor below this logit can reach that


@dataclass(frozen=True)
class Anchors:
    word: Indices
    clause: Indices
    label: Indices  # its number among the aspects, the needs or the alerts
    side: Indices  # an opinion's polarity; 1 for "has" and -1 for "lacks"
    confidence: NDArray[np.float64]

    def __getitem__(self, chosen: NDArray[Any]) -> Self:
        return type(self)(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def __add__(self, other: Self) -> Self:
        names = [field.name for field in fields(self)]
        return type(self)(*(np.concatenate([getattr(self, name), getattr(other, name)]) for name in names))

    def surest_of_each(self, *keys: Indices) -> Self:
        """One for each clause and combination of the keys, in the order of the words."""
        best = Groups(self.clause, *reversed(keys)).highest(self.confidence)
        return self[best[np.argsort(self.word[best], kind="stable")]]


@dataclass(frozen=True)
class Calibration:
    """A straight line from the log-odds that the reader gives to those that held-out labels bear out."""

    slope: float
    intercept: float

    def __call__(self, odds: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(expit(self.slope * logit(odds.clip(1e-6, 1 - 1e-6)) + self.intercept))


@cache
def _calibrations() -> dict[str, Calibration]:
    return {name: Calibration(**line) for name, line in json.loads(weights.CALIBRATION.read_text("utf-8")).items()}


def possible_opinions(tagged: Tagged, clauses: Clauses) -> Anchors:
    """With the reader's own odds, before they are calibrated."""
    found = _anchors(tagged, clauses, channels.ASPECTS)
    found = _with_sides(found, tagged.logits[found.word, channels.POLARITY], channels.POLARITIES)
    return found.surest_of_each(found.label, found.side)


def opinion_anchors(tagged: Tagged, clauses: Clauses) -> Anchors:
    found, lines = possible_opinions(tagged, clauses), _calibrations()
    is_prose = tagged.sentences.box[tagged.sentences.words.text[found.word]] == channels.Box.FREE
    found.confidence[:] = np.where(is_prose, lines["prose"](found.confidence), lines["boxes"](found.confidence))
    return found[found.confidence >= LEAST_CONFIDENCE]


def need_anchors(tagged: Tagged, clauses: Clauses) -> Anchors:
    found = _anchors(tagged, clauses, channels.NEEDS)
    found = _with_sides(found, tagged.logits[found.word, channels.PRESENCE], (1, -1))
    found = found.surest_of_each(found.label)
    return found[found.confidence >= LEAST_CONFIDENCE]


def alert_anchors(tagged: Tagged, clauses: Clauses) -> Anchors:
    found = _anchors(tagged, clauses, channels.ALERTS)
    found = found.surest_of_each(found.label)
    return found[found.confidence >= LEAST_CONFIDENCE]


def _anchors(tagged: Tagged, clauses: Clauses, kind: slice) -> Anchors:
    logits = tagged.logits[:, kind]
    word, label = np.divmod(np.flatnonzero(logits > _FAINT), logits.shape[1])
    found = Anchors(word, clauses.of_word[word], label, np.ones_like(word), expit(logits[word, label].astype(float)))
    return found[found.clause != NO_CLAUSE]


def _with_sides(found: Anchors, logits: NDArray[np.float32], sides: tuple[int, ...]) -> Anchors:
    side = np.array(sides, np.intp)[logits.argmax(axis=1)]
    sureness = softmax(logits.astype(float), axis=1).max(axis=1) if len(logits) else 1
    return Anchors(found.word, found.clause, found.label, side, found.confidence * sureness)
