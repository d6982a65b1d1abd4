"""Praise and complaints per review, drawn toward what is usual where a hotel has few reviews."""

from dataclasses import dataclass

import numpy as np

from ingest.scoring.evidence import Array, Mentions
from ingest.scoring.priors import TRAVELLER_PRIOR, TYPICAL_HOTELS, steadied

# Measured on the Booking.com reviews.
MEAN_WEIGHT = 0.55  # of a mention, after age and confidence
TYPICAL_PRAISE_SHARE = 0.6
TYPICAL_SPREAD = 0.3  # squared coefficient of variation of a rate between hotels of one level

# Chosen on the ratings and the backtest in docs/quality.md.
PRAISE_SLOPE, COMPLAINT_SLOPE = 0.1, -1.1  # change in the log of each rate for one point of level
FURTHEST_LEVEL = 2  # points from the city's, beyond which the expected rates change no more

IMAGINED_REVIEWS = 20  # with one mention among them, so that no usual rate is zero
SMALL_HOTEL_MENTIONS = 5

_HOTELS = 0  # the axis


@dataclass(frozen=True)
class Rates:
    """Per review."""

    praise: Array
    complaints: Array


@dataclass(frozen=True)
class Posterior:
    """Of a Poisson rate with a gamma prior."""

    mean: Array
    variance: Array
    prior_reviews: Array


def usual_rates(mentions: Mentions, reviews: Array) -> Rates:
    """For each aspect, over the whole city."""
    mentioned = (mentions.praise + mentions.complaints).sum(axis=_HOTELS) + 1
    praise_share = steadied((mentions.praise.sum(axis=_HOTELS) + 0.5) / mentioned, len(reviews), TYPICAL_PRAISE_SHARE)
    rate = mentioned / (reviews.sum() + IMAGINED_REVIEWS)
    return Rates(praise=rate * praise_share, complaints=rate * (1 - praise_share))


def expected_rates(usual: Rates, above_city: Array) -> Rates:
    """At a hotel whose level is this far above the city's."""
    points = above_city.clip(-FURTHEST_LEVEL, FURTHEST_LEVEL)
    return Rates(
        praise=usual.praise * np.exp(PRAISE_SLOPE * points),
        complaints=usual.complaints * np.exp(COMPLAINT_SLOPE * points),
    )


def spread(observed: Array, due: Array) -> Array:
    """For each aspect, how much hotels of one level differ beyond chance, as a squared coefficient of variation."""
    fitted = due * ((observed.sum(axis=_HOTELS) + 1) / (due.sum(axis=_HOTELS) + 1))
    weight = 1 / (due + SMALL_HOTEL_MENTIONS) ** 2  # or the largest hotels alone would set it
    beyond_chance = (weight * ((observed - fitted) ** 2 - MEAN_WEIGHT * observed)).sum(axis=_HOTELS).clip(0)
    hotels = (weight * fitted**2).sum(axis=_HOTELS)
    return np.asarray((beyond_chance + TYPICAL_HOTELS * TYPICAL_SPREAD) / (hotels + TYPICAL_HOTELS))


def posterior(observed: Array, reviews: Array, expected: Array) -> Posterior:
    """The prior is some imagined reviews at the expected rate: few, for an aspect on which hotels really differ."""
    prior_reviews = MEAN_WEIGHT / (spread(observed, reviews * expected) * expected)
    mean = (observed + prior_reviews * expected) / (reviews + prior_reviews)
    return Posterior(mean=mean, variance=mean / (reviews + prior_reviews), prior_reviews=prior_reviews)


def traveller_rate(observed: Array, reviews: Array, everyone: Posterior) -> Array:
    """Families mention beds more than couples do everywhere. That habit is no news about one hotel."""
    habit = (observed.sum(axis=_HOTELS) + 1) / ((reviews * everyone.mean).sum(axis=_HOTELS) + 1)
    prior_reviews = TRAVELLER_PRIOR * everyone.prior_reviews
    return np.asarray((observed / habit + prior_reviews * everyone.mean) / (reviews + prior_reviews))
