"""The protocol of earlier work on the Booking.com data: whole texts, VADER as the only label, 60/20/20."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from sqlalchemy import select

from ingest.fitting.sentiment.classifiers import CLASS_NAMES, CLASSES, Split, can_train
from ingest.fitting.sentiment.metrics import agreement, class_scores
from ingest.fitting.sentiment.weak_labels import vader_labels
from ingest.progress import Progress
from ingest.workers.pool import batched, local_workers
from recommender.domain.answers import StoredJson
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import reviews

MAX_TEXTS = 300_000
MAX_CHARACTERS = 40_000_000
VADER_CHARACTERS = 3_000  # enough for nearly every whole text
PUBLISHED = {"naive-bayes": 0.65, "logistic-regression": 0.73, "svm": 0.71}

# Each with the values of its one setting that validation chooses from.
_CLASSIFIERS: dict[str, tuple[Callable[[float], Any], tuple[float, ...]]] = {
    "naive-bayes": (lambda alpha: MultinomialNB(alpha=alpha), (0.1, 1)),
    "logistic-regression": (
        lambda cost: OneVsRestClassifier(
            LogisticRegression(C=cost, l1_ratio=1, solver="liblinear", tol=0.01, random_state=0)
        ),
        (1, 3),
    ),
    "svm": (lambda cost: LinearSVC(C=cost, penalty="l1", tol=0.01, random_state=0), (0.1, 0.3)),
}


@dataclass(frozen=True)
class PlainProtocol:
    texts: int
    candidates: list[StoredJson]  # each one's name, seconds and published accuracy, with the figures that a fit records


def run_plain_protocol(data: Snapshot, progress: Progress) -> PlainProtocol | None:
    """None where there is too little to train on. No text is on both sides of a split."""
    texts = list(islice(_distinct_texts(data), MAX_TEXTS))
    labelled = []
    with (
        progress.stage("Labelling whole texts with VADER", len(texts)) as advance,
        local_workers(len(texts)) as workers,
    ):
        for batch in workers.map(vader_labels, batched(texts, 2_000), VADER_CHARACTERS):
            labelled += batch.tolist()
            advance(len(batch))
    labels = np.array(labelled, np.int8)
    order = np.random.default_rng(0).permutation(len(texts))
    split = Split(*np.split(order, [len(texts) * 6 // 10, len(texts) * 8 // 10]))
    if len(texts) < 50 or not can_train(labels, split):
        return None

    candidates = []
    with progress.stage("Training on whole texts", len(_CLASSIFIERS)) as advance:
        words = CountVectorizer(ngram_range=(1, 2), min_df=2 if len(texts) < 20_000 else 5, token_pattern=r"\w+")
        training = words.fit_transform(texts[row] for row in split.train)
        validation, test = (words.transform(texts[row] for row in rows) for rows in (split.validation, split.test))
        for name, (make, settings) in _CLASSIFIERS.items():
            started = time.perf_counter()
            fitted = [make(setting).fit(training, labels[split.train]) for setting in settings]
            best = max(fitted, key=lambda model: model.score(validation, labels[split.validation]))
            facts = {"name": name, "seconds": time.perf_counter() - started, "published_accuracy": PUBLISHED[name]}
            candidates.append(facts | agreement(labels[split.test], class_scores(best, test), CLASSES, CLASS_NAMES))
            advance(1)
    return PlainProtocol(texts=len(texts), candidates=candidates)


def _distinct_texts(data: Snapshot) -> Iterator[str]:
    query = select(*reviews.c["liked", "disliked", "text"]).order_by(reviews.c.fingerprint, reviews.c.id)
    seen, characters = set(), 0
    for text in chain.from_iterable(data.connection.execute(query.limit(MAX_TEXTS).execution_options(yield_per=5_000))):
        if text and text.lower() not in seen and characters < MAX_CHARACTERS:
            seen.add(text.lower())
            characters += len(text)
            yield text
