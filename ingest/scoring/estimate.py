"""A hotel's score on an aspect, from 0 to 10. docs/scoring.md explains each step.

    level  = the mean guest score (or tone, without scores), pulled toward the corpus's mean
    p, c   = praise and complaints per review, pulled toward what is usual for a hotel of that level
    voice  = (10 p + COMPLAINT_VOTE k c + level s) / (p + k c + s)
    score  = w level + (1 - w) voice - CAUTION x standard error

Praise votes 10, a complaint votes low and counts k times, and the guests who say nothing cast s faint votes for the
level. w is the aspect's level_weight. Where a hotel may lack the thing, the score sinks toward LACKING_SCORE unless
guests show that it is there.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ingest.scoring.evidence import Array, Evidence
from recommender.catalogue import Aspect

TYPICAL_LEVEL = 8.4  # the mean of the Booking.com reviews
TONE_LINE = 7.8, 2.6  # guest score = a + b x tone, fitted on the Booking.com reviews
REVIEW_SPREAD = 1.5  # standard deviation of one guest's score
LEVEL_PRIOR_REVIEWS = 8
TYPICAL_HOTELS = 10  # imagined ordinary hotels that steady a very small corpus
TYPICAL_PRAISE_SHARE = 0.6

# Chosen on the ratings and the backtest in docs/quality.md.
PRIOR_MENTIONS = 8
PRAISE_SLOPE, COMPLAINT_SLOPE = 0.3, -0.5  # change in the log of each rate for one point of level
COMPLAINT_VOTE = 3.0
COMPLAINT_COUNTS = 1.0
SILENT_VOTES = 1.0  # as a multiple of the aspect's usual mentions per review
CAUTION = 0.5

LACKING_SCORE = 4.0
PRESENT_RATE = 0.01  # mentions per review at which a pool, say, is probably there
TRAVELLER_PRIOR = 3  # a type of traveller needs this many times the evidence to move a score


@dataclass(frozen=True)
class Estimates:
    """Travellers x hotels x aspects, with the overall level as one more aspect at the end."""

    scores: Array
    errors: Array  # hotels x aspects
    presence: Array  # hotels x aspects, 0 to 1


def estimate(evidence: Evidence, aspects: Sequence[Aspect]) -> Estimates:
    level, level_error, corpus_level = _levels(evidence)
    reviews = evidence.totals["readable"][..., None]
    praise, complaints = (evidence.weights[name] for name in ("praise", "complaints"))
    usual_praise, usual_complaints = _usual_rates(praise[0], complaints[0], reviews[0])
    usual_mentions = usual_praise + usual_complaints
    prior_reviews = PRIOR_MENTIONS / usual_mentions

    def rates(observed: Array, usual: Array, slope: float) -> Array:
        expected = usual * np.exp(slope * (level[0] - corpus_level).clip(-2, 2))
        everyone = (observed[0] + prior_reviews * expected) / (reviews[0] + prior_reviews)
        # Families mention beds more than couples do everywhere. That is no news about one hotel.
        habit = (observed.sum(axis=1) + 1) / ((reviews * everyone).sum(axis=1) + 1)
        prior = TRAVELLER_PRIOR * prior_reviews
        by_traveller: Array = (observed / habit[:, None] + prior * everyone) / (reviews + prior)
        by_traveller[0] = everyone
        return by_traveller

    p, c = rates(praise, usual_praise, PRAISE_SLOPE), rates(complaints, usual_complaints, COMPLAINT_SLOPE)
    k, s = COMPLAINT_COUNTS, SILENT_VOTES * usual_mentions
    votes = p + k * c + s
    voice = (10 * p + COMPLAINT_VOTE * k * c + level * s) / votes
    spread = p[0] * (10 - voice[0]) ** 2 + k**2 * c[0] * (COMPLAINT_VOTE - voice[0]) ** 2
    voice_error = np.sqrt(spread / (reviews[0] + prior_reviews)) / votes[0]

    w = np.array([aspect.level_weight for aspect in aspects])
    errors = np.hypot((w + (1 - w) * s / votes[0]) * level_error, (1 - w) * voice_error)
    scores = w * level + (1 - w) * voice - CAUTION * errors
    presence = np.where([aspect.optional for aspect in aspects], _presence(evidence), 1.0)
    scores = np.minimum(scores, LACKING_SCORE + presence * (scores - LACKING_SCORE))
    return Estimates(
        np.concatenate([scores, level - CAUTION * level_error], axis=2).clip(0, 10),
        np.hstack([errors, level_error]),
        np.hstack([presence, np.ones_like(level_error)]),
    )


def _levels(evidence: Evidence) -> tuple[Array, Array, float]:
    totals = evidence.totals
    # Text stands in for the score in the share of a hotel's reviews that have none.
    unscored = 1 - totals["scored"] / np.maximum(totals["reviews"], 1e-9)
    count = totals["scored"] + unscored * totals["readable"]
    total = totals["score_sum"] + unscored * (TONE_LINE[0] * totals["readable"] + TONE_LINE[1] * totals["tone_sum"])
    hotels = len(evidence.hotel_ids)
    pooled = total[0].sum() / count[0].sum() if count[0].any() else TYPICAL_LEVEL
    corpus = (hotels * pooled + TYPICAL_HOTELS * TYPICAL_LEVEL) / (hotels + TYPICAL_HOTELS)
    everyone = (total[0] + LEVEL_PRIOR_REVIEWS * corpus) / (count[0] + LEVEL_PRIOR_REVIEWS)
    surplus = total - count * everyone
    habit = surplus.sum(axis=1, keepdims=True) / (count.sum(axis=1, keepdims=True) + 500)
    level = everyone + (surplus - count * habit) / (count + 2 * TRAVELLER_PRIOR * LEVEL_PRIOR_REVIEWS)
    level[0] = everyone
    return level[..., None], (REVIEW_SPREAD / np.sqrt(count[0] + LEVEL_PRIOR_REVIEWS))[:, None], float(corpus)


def _usual_rates(praise: Array, complaints: Array, reviews: Array) -> tuple[Array, Array]:
    mentions = (praise + complaints).sum(axis=0) + 1
    hotels = len(reviews)
    share = (hotels * (praise.sum(axis=0) + 0.5) / mentions + TYPICAL_HOTELS * TYPICAL_PRAISE_SHARE) / (
        hotels + TYPICAL_HOTELS
    )
    rate = mentions / (reviews.sum() + 20)
    return rate * share, rate * (1 - share)


def _presence(evidence: Evidence) -> Array:
    """Guests who used the thing show that it is there; each guest who missed it cancels one of them."""
    weights = {name: values[0] for name, values in evidence.weights.items()}
    witnesses = (weights["praise"] + weights["neutral"] + weights["complaints"] - 2 * weights["absent"]).clip(0)
    rate = witnesses / (evidence.totals["readable"][0][:, None] + 100)
    presence: Array = 1 - np.exp(-rate / PRESENT_RATE)
    return presence
