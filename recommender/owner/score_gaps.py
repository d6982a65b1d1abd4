"""How much lower the guests who complain of a thing score the hotel, their other complaints being equal.

    score = base - sum of gap(c) over the guest's complaints c + noise

A plain difference of means would blame each thing for all that its guests also disliked. The fit is ridge regression,
which is a normal prior around 0 for each gap, so a gap that few guests back is understated. It shows an association:
a guest who is unhappy for another reason also finds more to complain of.
"""

from collections.abc import Mapping, Set
from typing import NamedTuple

PRIOR_POINTS = 1.0  # the prior's standard deviation
LEAST_NOISE = 1.0  # points; a few guests who all agree do not make a gap certain
MARGIN = 1.96  # standard deviations, for a 95% interval


class Gap(NamedTuple):
    points: float
    margin: float


def score_gaps(scores: Mapping[int, float], complainers: Mapping[str, Set[int]]) -> dict[str, Gap]:
    """Both are by review. Without scores there are no gaps."""
    import numpy as np  # a server starts sooner and smaller without it

    if not scores or not complainers:
        return {}
    given = np.array(list(scores.values()))
    complained = np.array([[review in theirs for theirs in complainers.values()] for review in scores], float)
    apart, lost = complained - complained.mean(axis=0), given.mean() - given

    # Guests who complain differ more among themselves than the rest, and it is their mean that is uncertain.
    unhappy = given[complained.any(axis=1)]
    noise = max(float(unhappy.var()) if len(unhappy) else 0, LEAST_NOISE**2)
    covariance = np.linalg.inv(apart.T @ apart / noise + np.eye(len(complainers)) / PRIOR_POINTS**2)
    points = covariance @ apart.T @ lost / noise
    margins = MARGIN * np.sqrt(covariance.diagonal())
    return {key: Gap(*map(float, gap)) for key, *gap in zip(complainers, points, margins, strict=True)}
