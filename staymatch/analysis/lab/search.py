"""A five-fold grid search over features and classifiers, on training rows alone."""

import time
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import f1_score

from ingest.progress import Advance
from staymatch.analysis.lab.classifiers import Tuning, grid, make
from staymatch.analysis.lab.features import Features, FeatureSetting
from staymatch.analysis.lab.splits import Labels, Split, search_folds

PARALLEL_FROM_TEXTS = 2_000


@dataclass(frozen=True)
class Training:
    counts: csr_array
    labels: Labels
    ngram_sizes: NDArray[np.int64]  # the words in each column's n-gram


@dataclass(frozen=True)
class Fitted:
    features: Features
    classifier: BaseEstimator


@dataclass(frozen=True)
class Candidate:
    """One point of the grid."""

    model: str
    features: FeatureSetting
    tuning: Tuning

    def fit(self, training: Training) -> Fitted:
        features = Features.fit(training.counts, training.ngram_sizes, self.features)
        return Fitted(features, self.train(features.transform(training.counts), training.labels))

    def train(self, features: csr_array, labels: Labels) -> BaseEstimator:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # such a setting just scores worse
            return make(self.model, self.tuning).fit(features, labels)


@dataclass(frozen=True)
class Trial:
    candidate: Candidate
    weighted_f1: float
    seconds: float


@dataclass(frozen=True)
class Choice:
    """A model's best candidate."""

    candidate: Candidate
    weighted_f1: float  # the mean over the folds
    seconds: float  # of the whole search for this model


def search(
    training: Training, models: Sequence[str], settings: Sequence[FeatureSetting], advance: Advance
) -> list[Choice]:
    """A choice for each model, in their order."""
    folds = search_folds(training.labels)
    jobs = (delayed(_try)(training, fold, models, setting) for fold in folds for setting in settings)
    cores = -1 if len(training.labels) >= PARALLEL_FROM_TEXTS else 1
    trials: list[Trial] = []
    for finished in Parallel(cores, return_as="generator")(jobs):
        trials += finished
        advance(1)
    return [_choose([trial for trial in trials if trial.candidate.model == model]) for model in models]


def _try(training: Training, fold: Split, models: Sequence[str], setting: FeatureSetting) -> list[Trial]:
    taught_counts = training.counts[fold.taught]
    features = Features.fit(taught_counts, training.ngram_sizes, setting)
    taught, held = features.transform(taught_counts), features.transform(training.counts[fold.held])
    trials = []
    for model in models:
        for tuning in grid(model, setting.weighting):
            candidate, started = Candidate(model, setting, tuning), time.perf_counter()
            predicted = candidate.train(taught, training.labels[fold.taught]).predict(held)
            score = f1_score(training.labels[fold.held], predicted, average="weighted", zero_division=0)
            trials.append(Trial(candidate, float(score), time.perf_counter() - started))
    return trials


def _choose(trials: Sequence[Trial]) -> Choice:
    scores = defaultdict(list)
    for trial in trials:
        scores[trial.candidate].append(trial.weighted_f1)
    best = max(scores, key=lambda candidate: float(np.mean(scores[candidate])))
    return Choice(best, float(np.mean(scores[best])), sum(trial.seconds for trial in trials))
