"""A linear sentiment model as plain arrays, and the rule that turns its scores into opinions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ingest.fitting.sentiment.features import clause_features
from ingest.fitting.sentiment.weak_labels import denies_trouble, is_lukewarm
from ingest.reading.rules.split import Clause
from recommender.domain.reviews import Polarity

CLASSES = (Polarity.NEGATIVE, Polarity.NEUTRAL, Polarity.POSITIVE)
CLASS_NAMES = [polarity.name.lower() for polarity in CLASSES]

# Log-odds added to (negative, neutral, positive) in the disliked box, in free text and in the liked box.
# Free text holds more praise and more plain narrative than the boxes that taught the model.
_PRIORS = np.array([[1.5, 0.0, -1.0], [-0.3, 0.0, 0.4], [-1.0, 0.0, 1.5]], np.float32)
_NOTHING = frozenset({"nothing", "nothing really", "nothing at all", "absolutely nothing", "not much", "not a thing"})
_BY_RULE = 0.75  # the confidence where a rule or the box alone decides


@dataclass(frozen=True)
class SentimentModel:
    """Log-odds of a complaint and of praise, each against a neutral clause."""

    weights: NDArray[np.float32]  # features x 2
    bias: NDArray[np.float32]

    def scores(self, features: csr_array) -> NDArray[np.float32]:
        """One column for each of CLASSES."""
        return np.asarray(np.insert(features @ self.weights + self.bias, 1, 0, axis=1), np.float32)

    def praise_odds(self, features: csr_array) -> NDArray[np.float32]:
        scores = self.scores(features)
        praise_odds: NDArray[np.float32] = scores[:, 2] - scores[:, 0]
        return praise_odds

    def blend(self, other: "SentimentModel", share: float) -> "SentimentModel":
        """This model moved `share` of the way to the other."""
        return SentimentModel(
            self.weights + np.float32(share) * (other.weights - self.weights),
            self.bias + np.float32(share) * (other.bias - self.bias),
        )

    def judge(self, clauses: Sequence[Clause], boxes: Sequence[int]) -> list[tuple[int, float] | None]:
        """Each clause's polarity and confidence, or None where it gives no opinion."""
        if not clauses:
            return []
        scores = self.scores(clause_features(clauses)) + _PRIORS[np.asarray(boxes) + 1]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        polarities, confidences = (scores.argmax(axis=1) - 1).tolist(), (1 / odds.sum(axis=1)).tolist()
        return list(map(_verdict, clauses, boxes, polarities, confidences))


def _verdict(clause: Clause, box: int, polarity: int, confidence: float) -> tuple[int, float] | None:
    if box and clause.roles[0] in "XR" and " ".join(clause.words) in _NOTHING:
        return -box, _BY_RULE
    if polarity <= 0 and denies_trouble(clause):
        return 1, _BY_RULE
    if is_lukewarm(clause):
        return 0, confidence
    if polarity:
        return polarity, confidence
    return (box, _BY_RULE) if box and "S" not in clause.roles and "V" not in clause.roles else None
