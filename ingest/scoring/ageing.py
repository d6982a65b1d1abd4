"""How much a review still weighs. Its age is counted from its own hotel's present, so no other hotel can age it."""

import math
from collections.abc import Mapping

from recommender.domain.months import UNDATED
from recommender.domain.recency import present_month

HALF_LIFE_MONTHS = 12
OLDEST_WEIGHT = 0.2  # so that one new file does not wipe out an old one's evidence
TYPICAL_AGE_MONTHS = 12


def recency(age_months: int) -> float:
    """0.2 + 0.8 x 0.5^(age / 12 months). The few reviews that are newer than the present weigh 1."""
    return OLDEST_WEIGHT + (1 - OLDEST_WEIGHT) * math.pow(0.5, max(age_months, 0) / HALF_LIFE_MONTHS)


def month_weights(reviews_by_month: Mapping[int, int]) -> dict[int, float]:
    """For one hotel. An undated review weighs as its average dated one."""
    present = present_month(reviews_by_month)
    weights = {month: recency(present - month) for month in reviews_by_month if month != UNDATED}
    dated = sum(reviews_by_month[month] for month in weights)
    weighed = sum(reviews_by_month[month] * weight for month, weight in weights.items())
    return weights | {UNDATED: weighed / dated if dated else recency(TYPICAL_AGE_MONTHS)}
