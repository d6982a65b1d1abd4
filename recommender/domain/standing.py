"""Where a hotel stands among the others in its city."""

from bisect import bisect_left
from collections.abc import Sequence

MIN_CITY_HOTELS = 5  # a standing among fewer says nothing


def standings(scores: Sequence[float]) -> list[float | None]:
    """For each of a city's scores, the share of the others that it beats. Equal scores do not beat each other."""
    if len(scores) < MIN_CITY_HOTELS:
        return [None] * len(scores)
    ordered, others = sorted(scores), len(scores) - 1
    return [round(bisect_left(ordered, score) / others, 4) for score in scores]
