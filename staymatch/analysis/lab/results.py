"""What a comparison found. The fields of `Comparison` are the command's JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from staymatch.analysis.lab.search import Candidate, Choice


@dataclass(frozen=True)
class Outcome:
    """How one model did on the held texts of one split."""

    choice: Choice
    accuracy: float
    weighted_f1: float
    confusion: NDArray[np.int64]


@dataclass(frozen=True)
class Spread:
    """Standard deviations between splits."""

    accuracy: float
    weighted_f1: float


@dataclass(frozen=True)
class ModelResult:
    name: str
    accuracy: float
    weighted_f1: float
    spread: Spread | None
    cv_f1: float  # in the search, which never sees the held texts
    recall: dict[str, float]  # by class
    confusion: list[list[int]]
    seconds: float
    settings: dict[str, str | float]

    @classmethod
    def of(cls, candidate: Candidate, outcomes: Sequence[Outcome], classes: Sequence[str]) -> "ModelResult":
        accuracies = [outcome.accuracy for outcome in outcomes]
        f1_scores = [outcome.weighted_f1 for outcome in outcomes]
        confusion = np.sum([outcome.confusion for outcome in outcomes], axis=0)
        recall = confusion.diagonal() / confusion.sum(axis=1).clip(1)
        return cls(
            name=candidate.model,
            accuracy=float(np.mean(accuracies)),
            weighted_f1=float(np.mean(f1_scores)),
            spread=Spread(float(np.std(accuracies)), float(np.std(f1_scores))) if len(outcomes) > 1 else None,
            cv_f1=float(np.mean([outcome.choice.weighted_f1 for outcome in outcomes])),
            recall=dict(zip(classes, recall.tolist(), strict=True)),
            confusion=confusion.tolist(),
            seconds=sum(outcome.choice.seconds for outcome in outcomes),
            settings=asdict(candidate.features) | candidate.tuning.as_keywords(),
        )


@dataclass(frozen=True)
class Comparison:
    best: str
    models: list[ModelResult]
    protocol: str
    texts: int
    language: str
    classes: dict[str, int]  # the texts in each
