"""A hotel's overall level: its mean guest score, drawn toward the city's where it has few reviews."""

from dataclasses import dataclass

import numpy as np

from ingest.scoring.evidence import Array, Reviews
from ingest.scoring.priors import TRAVELLER_PRIOR, steadied

# Measured on the Booking.com reviews.
TYPICAL_LEVEL = 8.4
NEUTRAL_TONE_SCORE, SCORE_PER_TONE = 7.6, 4.6  # the line from a hotel's mean tone to its guest score
REVIEW_SPREAD = 1.5  # standard deviation of one guest's score

PRIOR_REVIEWS = 5  # chosen on the ratings and the backtest in docs/quality.md
TRAVELLER_PRIOR_REVIEWS = 3 * TRAVELLER_PRIOR * PRIOR_REVIEWS
HABIT_PRIOR_REVIEWS = 500


@dataclass(frozen=True)
class GuestScores:
    count: Array
    total: Array


@dataclass(frozen=True)
class Levels:
    hotels: Array
    errors: Array
    city: float


def guest_scores(reviews: Reviews) -> GuestScores:
    """The tone of the text stands in for missing scores. Mixed with scores that are there, it made ranking worse."""
    unscored_share = 1 - reviews.scored / np.maximum(reviews.count, 1e-9)
    total_by_tone = NEUTRAL_TONE_SCORE * reviews.readable + SCORE_PER_TONE * reviews.tone_sum
    return GuestScores(
        count=reviews.scored + unscored_share * reviews.readable,
        total=reviews.score_sum + unscored_share * total_by_tone,
    )


def levels(given: GuestScores) -> Levels:
    """(total + 5 x the city's level) / (count + 5)."""
    pooled = float(given.total.sum() / given.count.sum()) if given.count.any() else TYPICAL_LEVEL
    city = steadied(pooled, len(given.count), TYPICAL_LEVEL)
    return Levels(
        hotels=(given.total + PRIOR_REVIEWS * city) / (given.count + PRIOR_REVIEWS),
        errors=REVIEW_SPREAD / np.sqrt(given.count + PRIOR_REVIEWS),
        city=city,
    )


def traveller_levels(given: GuestScores, everyone: Array) -> Array:
    """Business guests score lower everywhere. Only what goes beyond such a habit moves one hotel's level."""
    surplus = given.total - given.count * everyone
    habit = surplus.sum() / (given.count.sum() + HABIT_PRIOR_REVIEWS)
    return np.asarray(everyone + (surplus - given.count * habit) / (given.count + TRAVELLER_PRIOR_REVIEWS))
