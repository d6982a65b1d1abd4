"""Stages 3 and 4 in order: label, split, train, compare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from ingest.fitting.sentiment.classifiers import CLASSIFIERS, Candidate, can_train, split_by_hotel, train
from ingest.fitting.sentiment.features import clause_features
from ingest.fitting.sentiment.metrics import agreement
from ingest.fitting.sentiment.model import CLASS_NAMES, CLASSES, SentimentModel
from ingest.fitting.sentiment.weak_labels import Example, corrected_labels, vader_labels
from ingest.progress import Advance
from ingest.workers.pool import Workers, batched

MIN_CLAUSES = 200


@dataclass(frozen=True)
class Labelled:
    examples: Sequence[Example]
    features: csr_array
    by_vader: NDArray[np.int8]

    @property
    def boxes(self) -> NDArray[np.int8]:
        return np.array([example.box for example in self.examples], np.int8)


@dataclass(frozen=True)
class SentimentFit:
    winner: SentimentModel
    metrics: dict[str, Any]


def distinct(examples: Sequence[Example]) -> list[Example]:
    """One copy of each wording, from the box where it usually stands, so that no text is on both sides of a split."""
    wordings = [" ".join(example.clause.words) for example in examples]
    balance: Counter[str] = Counter()
    for wording, example in zip(wordings, examples, strict=True):
        balance[wording] += example.box
    pairs = zip(wordings, examples, strict=True)
    return list(
        {
            wording: example
            for wording, example in pairs
            if example.box == np.sign(balance[wording]) or not balance[wording]
        }.values()
    )


def label(examples: Sequence[Example], workers: Workers, advance: Advance) -> Labelled:
    batches = list(batched(examples, 5_000))
    by_vader, features = [], []
    texts = ([example.text for example in batch] for batch in batches)
    for batch, labels in zip(batches, workers.map(vader_labels, texts), strict=True):
        by_vader.append(labels)
        features.append(clause_features([example.clause for example in batch]))
        advance(len(batch))
    return Labelled(examples, vstack(features, format="csr"), np.concatenate(by_vader))


def train_classifiers(data: Labelled, praise_odds: NDArray[np.float32], advance: Advance) -> SentimentFit | None:
    """None where there is too little to learn from."""
    labels = corrected_labels(data.examples, data.by_vader, praise_odds)
    split = split_by_hotel([example.hotel_id for example in data.examples])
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
