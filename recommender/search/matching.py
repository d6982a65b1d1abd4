"""How scores on several wishes, and a distance, make one match out of 10."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from recommender.directory.hotels import Hotel
from recommender.domain.scores import Score
from recommender.wishes.wish import Wish


class Ranked(NamedTuple):
    hotel: Hotel
    km: float | None
    match: float
    distance_cost: float
    scores: list[Score]  # in the order of the wishes


def shares(wishes: Sequence[Wish]) -> list[float]:
    total = sum(wish.weight for wish in wishes)
    return [wish.weight / total for wish in wishes]


def qualities(columns: Sequence[Sequence[Score]], weights: Sequence[float]) -> list[float]:
    """10 less the root mean square shortfall, so that one dreadful score is not hidden by two good ones.

    There is a column for each wish, with a score for each hotel.
    """
    rooted = zip(columns, map(math.sqrt, weights), strict=True)
    shortfalls = [[root * (10 - score.score) for score in column] for column, root in rooted]
    return [10 - shortfall for shortfall in map(math.hypot, *shortfalls)]


def contributions(scores: Sequence[Score], weights: Sequence[float]) -> list[float]:
    """Each wish's share of the 10 points, less its share of the shortfall. They add up to the quality."""
    [quality] = qualities([[score] for score in scores], weights)
    shortfall = max(10 - quality, 1e-9)
    return [weight * (10 - (10 - score.score) ** 2 / shortfall) for score, weight in zip(scores, weights, strict=True)]


def distance_cost(km: float) -> float:
    """0.2 points for the first kilometre, 1 for ten, and never 2."""
    return 2 * km / (km + 10)
