"""How old a review is, and how much it still weighs."""

from dataclasses import dataclass

import numpy as np

from ingest.scoring.evidence import Array, Whole
from recommender.domain.months import UNDATED

WINDOW_MONTHS = 36
HALF_LIFE_MONTHS = 12
OLDEST_WEIGHT = 0.2  # so that one new file does not wipe out an old one's evidence


@dataclass(frozen=True)
class Calendar:
    """The whole corpus by age in months, within the window."""

    last_month: int
    readable: Array  # by age
    verdicts: Array  # by age and aspect: praise less complaints

    @property
    def ages(self) -> Whole:
        return np.arange(len(self.readable))

    def weights(self, months: Whole) -> Array:
        """An undated review counts as one of average age."""
        typical = np.average(recency(self.ages), weights=self.readable) if self.readable.any() else 1.0
        return np.where(months == UNDATED, typical, recency(self.last_month - months))


def recency(age_months: Whole) -> Array:
    """0.2 + 0.8 x 0.5^(age / 12 months)."""
    return OLDEST_WEIGHT + (1 - OLDEST_WEIGHT) * 0.5 ** (age_months / HALF_LIFE_MONTHS)
