"""The classifiers that the lab compares, each with the settings that the grid search tries."""

from collections.abc import Sequence
from dataclasses import dataclass

from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.svm import SVC, LinearSVC

from staymatch.analysis.lab.features import Weighting

KERNELS = ("rbf", "poly", "sigmoid")
KERNEL_SETTINGS = {"gamma": 1.0, "degree": 2, "coef0": 1.0}
DEFAULT_MODELS = ("multinomial-nb", "complement-nb", "logistic-regression", "linear-svm", "averaged-perceptron")


@dataclass(frozen=True)
class Tuning:
    """The one parameter that is searched, under scikit-learn's name for it. The perceptron has none."""

    parameter: str | None = None
    value: float = 0.0

    def as_keywords(self) -> dict[str, float]:
        return {self.parameter: self.value} if self.parameter else {}


def model_names(kernels: Sequence[str]) -> list[str]:
    return [*DEFAULT_MODELS, *(f"{kernel}-svm" for kernel in dict.fromkeys(kernels))]


def kernel_of(model: str) -> str | None:
    return next((kernel for kernel in KERNELS if model == f"{kernel}-svm"), None)


def grid(model: str, weighting: Weighting) -> list[Tuning]:
    if model.endswith("-nb"):
        return [Tuning("alpha", smoothing) for smoothing in (0.03, 0.1, 0.3, 1.0)]
    if model == "averaged-perceptron":
        return [Tuning()]
    # Raw counts make much longer vectors than TF-IDF, so they need a firmer hand; kernels need unit vectors.
    strengths = {
        "logistic-regression": {"counts": [0.1], "tf-idf": [3.0, 20.0]},
        "linear-svm": {"counts": [0.01], "tf-idf": [0.2, 1.0]},
    }.get(model, {"counts": [], "tf-idf": [1.0, 10.0]})
    return [Tuning("C", strength) for strength in strengths[weighting]]


def make(model: str, tuning: Tuning) -> BaseEstimator:
    """Rare classes are weighted up, so that none is ignored."""
    tuned, shared = tuning.as_keywords(), {"class_weight": "balanced", "random_state": 0}
    if model == "multinomial-nb":
        return MultinomialNB(**tuned, fit_prior=False)
    if model == "complement-nb":
        return ComplementNB(**tuned)
    if model == "logistic-regression":
        return OneVsRestClassifier(LogisticRegression(solver="liblinear", dual=True, tol=0.1, **tuned, **shared))
    if model == "linear-svm":
        return LinearSVC(dual=True, tol=0.1, **tuned, **shared)
    if model == "averaged-perceptron":
        steps = {"learning_rate": "constant", "eta0": 1.0, "max_iter": 6, "tol": None}
        return SGDClassifier(loss="perceptron", penalty=None, average=True, **steps, **shared)
    return OneVsRestClassifier(SVC(kernel=kernel_of(model), **KERNEL_SETTINGS, **tuned, **shared))
