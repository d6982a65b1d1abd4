"""How well a classifier agrees with its labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import auc, classification_report, confusion_matrix, roc_curve

ROC_GRID = np.linspace(0, 1, 41) ** 2  # denser where the curves bend


def class_scores(classifier: Any, features: Any) -> NDArray[Any]:
    """A column for each class, from any scikit-learn classifier."""
    measure = getattr(classifier, "decision_function", None) or classifier.predict_joint_log_proba
    scores = np.asarray(measure(features))
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores


def agreement(
    labels: NDArray[Any], scores: NDArray[Any], classes: Sequence[Any], names: Sequence[str]
) -> dict[str, Any]:
    """`scores` has a column for each class, and the highest is the prediction."""
    predicted = np.asarray(classes)[scores.argmax(axis=1)]
    report = classification_report(
        labels, predicted, labels=classes, target_names=names, output_dict=True, zero_division=0
    )
    curves, areas = {}, []
    for column, (label, name) in enumerate(zip(classes, names, strict=True)):
        if 0 < (labels == label).sum() < len(labels):
            margin = scores[:, column] - np.delete(scores, column, axis=1).max(axis=1)
            false, true, _ = roc_curve(labels == label, margin)
            curves[name] = np.interp(ROC_GRID, false, true).round(4).tolist()
            areas.append(float(auc(false, true)))
    return {
        "accuracy": float(np.mean(predicted == labels)),
        "classes": {name: report[name] for name in names},
        "macro": report["macro avg"],
        "weighted": report["weighted avg"],
        "roc_auc": float(np.mean(areas)) if areas else None,
        "roc": curves,
        "confusion": confusion_matrix(labels, predicted, labels=classes).tolist(),
    }
