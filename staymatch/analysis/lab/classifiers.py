"""The classifiers that the lab compares, each with the settings that the grid search tries."""

from collections.abc import Sequence
from typing import Any

from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import ParameterGrid
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.svm import SVC, LinearSVC

KERNELS = ("rbf", "poly", "sigmoid")
KERNEL_SETTINGS = {"gamma": 1.0, "degree": 2, "coef0": 1.0}
DEFAULT_MODELS = ("multinomial-nb", "complement-nb", "logistic-regression", "linear-svm", "averaged-perceptron")


def model_names(kernels: Sequence[str]) -> list[str]:
    return [*DEFAULT_MODELS, *(f"{kernel}-svm" for kernel in dict.fromkeys(kernels))]


def grid(model: str, weighting: str) -> list[dict[str, Any]]:
    if model.endswith("-nb"):
        return list(ParameterGrid({"alpha": [0.03, 0.1, 0.3, 1.0]}))
    if model == "averaged-perceptron":
        return [{}]
    # Raw counts make much longer vectors than TF-IDF, so they need a firmer hand; kernels need unit vectors.
    strengths = {
        "logistic-regression": {"counts": [0.1], "tf-idf": [3.0, 20.0]},
        "linear-svm": {"counts": [0.01], "tf-idf": [0.2, 1.0]},
    }.get(model, {"counts": [], "tf-idf": [1.0, 10.0]})
    return [{"C": strength} for strength in strengths[weighting]]


def make(model: str, settings: dict[str, Any]) -> Any:
    """Rare classes are weighted up, so that none is ignored."""
    shared = {"class_weight": "balanced", "random_state": 0}
    if model == "multinomial-nb":
        return MultinomialNB(**settings, fit_prior=False)
    if model == "complement-nb":
        return ComplementNB(**settings)
    if model == "logistic-regression":
        return OneVsRestClassifier(LogisticRegression(solver="liblinear", dual=True, tol=0.1, **settings, **shared))
    if model == "linear-svm":
        return LinearSVC(dual=True, tol=0.1, **settings, **shared)
    if model == "averaged-perceptron":
        steps = {"learning_rate": "constant", "eta0": 1.0, "max_iter": 6, "tol": None}
        return SGDClassifier(loss="perceptron", penalty=None, average=True, **steps, **shared)
    return OneVsRestClassifier(SVC(kernel=model.removesuffix("-svm"), **KERNEL_SETTINGS, **settings, **shared))
