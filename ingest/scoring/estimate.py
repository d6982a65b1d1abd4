"""A hotel's score on each aspect, from 0 to 10, step by step. docs/scoring.md explains them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ingest.scoring.earning import earned, unearned_top
from ingest.scoring.evidence import Array, Evidence, Guests
from ingest.scoring.level import guest_scores, levels, traveller_levels
from ingest.scoring.optional import optional_errors, optional_scores, optional_traveller_scores, said_to_lack
from ingest.scoring.rates import Rates, expected_rates, posterior, traveller_rate, usual_rates
from ingest.scoring.voice import Votes, voice, voice_error, votes
from recommender.domain.catalogue import Aspect

CAUTION = 0.15  # standard errors; chosen on the ratings and the backtest in docs/quality.md
FAIRNESS = 0.8  # guests mention air conditioning mainly to complain; this much of such a habit is forgiven
SOFT_TOP = 8.8  # above it, scores close in on 10 without reaching it


@dataclass(frozen=True)
class Figures:
    by_aspect: Array
    overall: Array  # by hotel


@dataclass(frozen=True)
class Estimates:
    scores: Figures
    errors: Figures
    lacking: NDArray[np.bool_]  # by aspect
    traveller_scores: dict[str, Figures]


def estimate(city: Evidence, aspects: Sequence[Aspect]) -> Estimates:
    """For the hotels of one city, which alone say what is usual."""
    everyone, readable = city.everyone, city.everyone.reviews.readable
    level_weight = np.array([aspect.level_weight for aspect in aspects])
    is_optional = np.array([aspect.optional for aspect in aspects], bool)

    level = levels(guest_scores(everyone.reviews))
    usual = usual_rates(everyone.mentions, readable)
    expected = expected_rates(usual, above_city=level.hotels - level.city)
    praise = posterior(everyone.mentions.praise, readable, expected.praise)
    complaints = posterior(everyone.mentions.complaints, readable, expected.complaints)
    cast = votes(Rates(praise.mean, complaints.mean), usual)
    allowance = fairness_allowance(usual, level.city)
    unsure_voice = voice_error(cast, level.hotels, praise.variance, complaints.variance)
    errors = score_error(level.errors, unsure_voice, cast, level_weight)

    def likely_scores(their_level: Array, their_votes: Votes) -> Array:
        return cautious(blend(their_level, voice(their_votes, their_level) + allowance, level_weight), errors)

    top = unearned_top(likely_scores(level.hotels, cast))
    optional = optional_scores(everyone, level.hotels, level_weight)

    def scores(their_level: Array, their_votes: Votes, their_optional: Array) -> Figures:
        universal = earned(likely_scores(their_level, their_votes), top, everyone.counts.praise)
        return Figures(
            by_aspect=np.where(is_optional, their_optional, universal).clip(0, 10),
            overall=cautious(their_level, level.errors).clip(0, 10),
        )

    def traveller_scores(guests: Guests) -> Figures:
        rates = Rates(
            praise=traveller_rate(guests.mentions.praise, guests.reviews.readable, praise),
            complaints=traveller_rate(guests.mentions.complaints, guests.reviews.readable, complaints),
        )
        their_level = traveller_levels(guest_scores(guests.reviews), level.hotels)
        their_optional = optional_traveller_scores(guests, level.hotels, level_weight, optional)
        return scores(their_level, votes(rates, usual), their_optional)

    return Estimates(
        scores=scores(level.hotels, cast, optional),
        errors=Figures(by_aspect=np.where(is_optional, optional_errors(everyone), errors), overall=level.errors),
        lacking=is_optional & said_to_lack(everyone.counts),
        traveller_scores={traveller: traveller_scores(guests) for traveller, guests in city.travellers.items()},
    )


def fairness_allowance(usual: Rates, city_level: float) -> Array:
    """For each aspect, 0.8 x how far its usual voice falls short of the city's level."""
    return FAIRNESS * (city_level - voice(votes(usual, usual), city_level))


def blend(level: Array, fair_voice: Array, level_weight: Array) -> Array:
    return level_weight * level + (1 - level_weight) * fair_voice


def score_error(level_error: Array, unsure_voice: Array, cast: Votes, level_weight: Array) -> Array:
    """The level has its own weight in the blend, and the silent guests' share of the voice besides."""
    level_share = level_weight + (1 - level_weight) * cast.silent / cast.total
    return np.asarray(np.hypot(level_share * level_error, (1 - level_weight) * unsure_voice))


def cautious(scores: Array, errors: Array) -> Array:
    """Less 0.15 standard errors, and with what is above 8.8 squeezed so that it stays below 10."""
    scores = scores - CAUTION * errors
    excess = (scores - SOFT_TOP).clip(0)
    return np.asarray(scores - excess + excess / np.hypot(1, excess / (10 - SOFT_TOP)))
