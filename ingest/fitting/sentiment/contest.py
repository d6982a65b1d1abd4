"""The three classifiers in competition: label, split, train, compare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ingest.fitting.sentiment.classifiers import (
    CLASS_NAMES,
    CLASSES,
    CLASSIFIERS,
    Candidate,
    can_train,
    split_by_hotel,
    train,
)
from ingest.fitting.sentiment.metrics import agreement
from ingest.fitting.sentiment.weak_labels import corrected_labels, vader_labels
from ingest.progress import Advance
from ingest.reading.findings import SampleClause
from ingest.reading.tone import ToneModel, clause_features
from ingest.workers.pool import Workers, batched
from recommender.language.words import split_words

MIN_CLAUSES = 200


@dataclass(frozen=True)
class Labelled:
    clauses: Sequence[SampleClause]
    features: csr_array
    by_vader: NDArray[np.int8]

    @property
    def boxes(self) -> NDArray[np.int8]:
        return np.array([clause.box for clause in self.clauses], np.int8)


@dataclass(frozen=True)
class SentimentFit:
    winner: ToneModel
    metrics: dict[str, Any]


def distinct(clauses: Sequence[SampleClause]) -> list[SampleClause]:
    """One copy of each wording, from the box where it usually stands, so that no text is on both sides of a split."""
    wordings = [" ".join(clause.words) for clause in clauses]
    balance: Counter[str] = Counter()
    for wording, clause in zip(wordings, clauses, strict=True):
        balance[wording] += clause.box
    usual = {
        wording: clause
        for wording, clause in zip(wordings, clauses, strict=True)
        if not balance[wording] or clause.box * balance[wording] > 0
    }
    return list(usual.values())


def label(clauses: Sequence[SampleClause], workers: Workers, advance: Advance) -> Labelled:
    texts, by_vader = [clause.text for clause in clauses], []
    for labels in workers.map(vader_labels, batched(texts, 5_000)):
        by_vader.append(labels)
        advance(len(labels))
    words = split_words(texts)
    return Labelled(clauses, clause_features(words, words.text, len(texts)), np.concatenate(by_vader))


def train_classifiers(data: Labelled, advance: Advance) -> SentimentFit | None:
    """None where there is too little to learn from."""
    labels = corrected_labels(data.clauses, data.by_vader)
    split = split_by_hotel([clause.hotel_id for clause in data.clauses])
    if len(labels) < MIN_CLAUSES or not can_train(labels, split):
        return None
    candidates = []
    for name in CLASSIFIERS:
        candidates.append(train(name, data.features, labels, split))
        advance(1)
    winner = max(candidates, key=lambda candidate: candidate.validation_f1)
    tested = [_test(candidate, data, labels, split.test) for candidate in candidates]
    sizes = {"train": len(split.train), "validation": len(split.validation), "test": len(split.test)}
    return SentimentFit(winner.model, {"chosen": winner.name, "clauses": sizes, "candidates": tested})


def _test(candidate: Candidate, data: Labelled, labels: NDArray[np.int8], rows: NDArray[np.intp]) -> dict[str, Any]:
    scores, boxes = candidate.model.scores(data.features[rows]), data.boxes[rows]
    boxed = boxes != 0
    sides = [0, 2]
    return {
        "name": candidate.name,
        "seconds": candidate.seconds,
        "validation_f1": candidate.validation_f1,
        "weak_labels": agreement(labels[rows], scores, CLASSES, CLASS_NAMES),
        "vader": agreement(data.by_vader[rows], scores, CLASSES, CLASS_NAMES),
        "boxes": agreement(boxes[boxed], scores[boxed][:, sides], [-1, 1], ["disliked", "liked"])
        if boxed.any()
        else None,
    }
