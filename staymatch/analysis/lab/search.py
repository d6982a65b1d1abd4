"""A five-fold grid search over features and classifiers, on training rows alone."""

import time
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold

from ingest.progress import Advance
from staymatch.analysis.lab.classifiers import grid, make
from staymatch.analysis.lab.features import Features, FeatureSetting

FOLDS = 5
PARALLEL_FROM_TEXTS = 2_000


@dataclass(frozen=True)
class Training:
    counts: csr_array
    labels: NDArray[np.int64]
    lengths: NDArray[np.int64]  # words in each column's n-gram


@dataclass(frozen=True)
class Choice:
    model: str
    features: FeatureSetting
    settings: dict[str, Any]
    f1: float  # weighted, the mean over the folds
    seconds: float  # of the whole search for this model

    def fit(self, training: Training) -> tuple[Features, Any]:
        features = Features.fit(training.counts, training.lengths, self.features)
        return features, _fitted(self.model, self.settings, features.transform(training.counts), training.labels)


def search(
    training: Training, models: Sequence[str], settings: Sequence[FeatureSetting], advance: Advance
) -> list[Choice]:
    """Each model's best features and settings."""
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(training.labels, training.labels)
    jobs = (delayed(_try)(training, fold, models, features) for fold, features in product(list(folds), settings))
    scores, seconds = defaultdict(list), dict.fromkeys(models, 0.0)
    cores = -1 if len(training.labels) >= PARALLEL_FROM_TEXTS else 1
    for trials in Parallel(cores, return_as="generator")(jobs):
        for model, features, number, f1, spent in trials:
            scores[model, features, number].append(f1)
            seconds[model] += spent
        advance(1)
    tried = [
        Choice(model, features, grid(model, features.weighting)[number], float(np.mean(f1s)), seconds[model])
        for (model, features, number), f1s in scores.items()
    ]
    return [
        max((choice for choice in tried if choice.model == model), key=lambda choice: choice.f1) for model in models
    ]


def _try(
    training: Training, fold: tuple[Any, Any], models: Sequence[str], setting: FeatureSetting
) -> list[tuple[str, FeatureSetting, int, float, float]]:
    taught, held = (training.counts[rows] for rows in fold)
    features = Features.fit(taught, training.lengths, setting)
    taught, held = features.transform(taught), features.transform(held)
    trials = []
    for model in models:
        for number, settings in enumerate(grid(model, setting.weighting)):
            started = time.perf_counter()
            predicted = _fitted(model, settings, taught, training.labels[fold[0]]).predict(held)
            f1 = float(f1_score(training.labels[fold[1]], predicted, average="weighted", zero_division=0))
            trials.append((model, setting, number, f1, time.perf_counter() - started))
    return trials


def _fitted(model: str, settings: dict[str, Any], features: csr_array, labels: NDArray[np.int64]) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # such a setting just scores worse
        return make(model, settings).fit(features, labels)
