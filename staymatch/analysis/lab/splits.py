"""Which texts teach a classifier, and which are held back to score it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import BaseCrossValidator, RepeatedStratifiedKFold, StratifiedKFold, StratifiedShuffleSplit

FOLDS = 5
SMALL_SET = 2_000
REPEATS = 3
HOLD_OUT = 0.2

Labels = NDArray[np.int64]  # the number of each text's class
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Split:
    taught: Rows
    held: Rows


@dataclass(frozen=True)
class Scoring:
    description: str  # completes "scored on ..."
    splits: list[Split]

    @property
    def is_cross_validation(self) -> bool:
        return len(self.splits) > 1


def choose_scoring(labels: Labels, training_texts: int) -> Scoring:
    """Any labels after the first `training_texts` are the test file's."""
    if training_texts < len(labels):
        return Scoring("the test file", [Split(np.arange(training_texts), np.arange(training_texts, len(labels)))])
    if training_texts < SMALL_SET:
        folds = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0)
        return Scoring(f"{REPEATS} rounds of {FOLDS}-fold cross-validation", _splits(folds, labels))
    hold_out = StratifiedShuffleSplit(1, test_size=HOLD_OUT, random_state=0)
    return Scoring(f"a stratified {HOLD_OUT:.0%} hold-out", _splits(hold_out, labels))


def search_folds(labels: Labels) -> list[Split]:
    return _splits(StratifiedKFold(FOLDS, shuffle=True, random_state=0), labels)


def _splits(splitter: BaseCrossValidator, labels: Labels) -> list[Split]:
    return [Split(taught, held) for taught, held in splitter.split(labels, labels)]
