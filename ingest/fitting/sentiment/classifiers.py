"""Training naive Bayes, logistic regression and a linear SVM, to give a clause its tone."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_array
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from ingest.reading.tone import FEATURES, ToneModel
from recommender.domain.reviews import Polarity

CLASSES = (Polarity.NEGATIVE, Polarity.NEUTRAL, Polarity.POSITIVE)
CLASS_NAMES = [polarity.name.lower() for polarity in CLASSES]

CLASSIFIERS: dict[str, Callable[[], Any]] = {
    "naive-bayes": lambda: MultinomialNB(alpha=0.3),
    "logistic-regression": lambda: LogisticRegression(C=4.0, solver="newton-cg", tol=0.003),
    "svm": lambda: LinearSVC(C=0.2, tol=0.3, dual=True, random_state=0),
}

RARE = 6e-6  # n-grams in a smaller share of the clauses are left out

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Split:
    train: Rows
    validation: Rows
    test: Rows


@dataclass(frozen=True)
class Candidate:
    name: str
    model: ToneModel
    validation_f1: float
    seconds: float


def split_by_hotel(hotel_ids: Sequence[int]) -> Split:
    """60/20/20 of the rows, with each hotel wholly on one side."""
    _, hotel, sizes = np.unique(hotel_ids, return_inverse=True, return_counts=True)
    order = np.random.default_rng(0).permutation(len(sizes))
    midpoint = np.empty(len(sizes))
    midpoint[order] = (sizes[order].cumsum() - sizes[order] / 2) / sizes.sum()
    side = np.searchsorted([0.6, 0.8], midpoint)[hotel]
    return Split(*(np.flatnonzero(side == number) for number in range(3)))


def can_train(labels: NDArray[np.int8], split: Split) -> bool:
    return all(len(set(labels[rows])) == len(CLASSES) for rows in (split.train, split.validation, split.test))


def train(name: str, features: csr_array, labels: NDArray[np.int8], split: Split) -> Candidate:
    started = time.perf_counter()
    training = features[split.train]
    used = np.flatnonzero(np.bincount(training.indices, minlength=FEATURES) >= max(2, len(split.train) * RARE))
    with threadpool_limits(1):  # the same weights on any number of cores
        classifier = CLASSIFIERS[name]().fit(training[:, used], labels[split.train])
    if isinstance(classifier, MultinomialNB):
        coefficients, intercepts = classifier.feature_log_prob_, classifier.class_log_prior_
    else:
        coefficients, intercepts = classifier.coef_, classifier.intercept_
    weights = np.zeros((FEATURES, 2), np.float32)
    weights[used] = (coefficients[[0, 2]] - coefficients[1]).T
    model = ToneModel(weights, (intercepts[[0, 2]] - intercepts[1]).astype(np.float32))
    seconds = time.perf_counter() - started

    scores, truth = model.scores(features[split.validation]), labels[split.validation]
    scale = np.float32(_calibration(scores, truth))
    f1 = float(f1_score(truth, scores.argmax(axis=1) - 1, average="macro"))
    return Candidate(name, ToneModel(model.weights * scale, model.bias * scale), f1, seconds)


def _calibration(scores: NDArray[np.float32], truth: NDArray[np.int8]) -> float:
    """The factor that makes the scores honest log-odds, so that any of the three gives a usable confidence."""

    def loss(scale: float) -> float:
        return float(-log_softmax(scale * scores, axis=1)[np.arange(len(truth)), truth + 1].mean())

    return float(minimize_scalar(loss, bounds=(0.01, 5), method="bounded").x)
