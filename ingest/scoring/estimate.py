"""A hotel's score on an aspect, from 0 to 10. docs/scoring.md gives the formula and explains each step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ingest.scoring.evidence import Array, Evidence
from recommender.domain.catalogue import Aspect

# Measured on the Booking.com reviews.
TYPICAL_LEVEL = 8.4
TONE_LINE = 7.6, 4.6  # a hotel's guest score = a + b x its mean tone
REVIEW_SPREAD = 1.5  # standard deviation of one guest's score
MEAN_WEIGHT = 0.55  # of a mention, after age and confidence

# Imagined ordinary hotels that steady a very small corpus.
TYPICAL_HOTELS = 10
TYPICAL_PRAISE_SHARE = 0.6
TYPICAL_SPREAD = 0.3  # squared coefficient of variation of a rate between hotels of one level

# Chosen on the ratings and the backtest in docs/quality.md.
LEVEL_PRIOR_REVIEWS = 8
PRAISE_SLOPE, COMPLAINT_SLOPE = 0.1, -1.3  # change in the log of each rate for one point of level
COMPLAINT_VOTE = 1.0
COMPLAINT_COUNTS = 4.0
SILENT_VOTES = 1.2  # as a multiple of the aspect's usual mentions per review
CAUTION = 0.3  # standard errors

FAIRNESS = 0.8  # guests mention air conditioning mainly to complain; this much of such a habit is forgiven
SOFT_TOP = 8.8  # above it, scores close in on 10 without reaching it
LACKING_SCORE = 4.0
PRESENT_RATE = 0.01  # mentions per review at which a pool, say, is probably there
PRESENCE_PRIOR_REVIEWS = 140  # imagined silent guests, so that one stray mention proves nothing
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
    usual_p, usual_c = _usual_rates(praise[0], complaints[0], reviews[0])
    above_corpus = (level[0] - corpus_level).clip(-2, 2)
    p, p_variance = _rates(praise, reviews, usual_p * np.exp(PRAISE_SLOPE * above_corpus))
    c, c_variance = _rates(complaints, reviews, usual_c * np.exp(COMPLAINT_SLOPE * above_corpus))

    k, s = COMPLAINT_COUNTS, SILENT_VOTES * (usual_p + usual_c)
    votes = p + k * c + s
    voice = (10 * p + COMPLAINT_VOTE * k * c + level * s) / votes
    usual_voice = (10 * usual_p + COMPLAINT_VOTE * k * usual_c + corpus_level * s) / (usual_p + k * usual_c + s)
    voice_error = (
        np.hypot((10 - voice[0]) * p_variance**0.5, k * (voice[0] - COMPLAINT_VOTE) * c_variance**0.5) / votes[0]
    )

    w = np.array([aspect.level_weight for aspect in aspects])
    errors = np.hypot((w + (1 - w) * s / votes[0]) * level_error, (1 - w) * voice_error)
    scores = w * level + (1 - w) * (voice + FAIRNESS * (corpus_level - usual_voice)) - CAUTION * errors
    scores = _below_ten(scores)
    presence = np.where([aspect.optional for aspect in aspects], _presence(evidence), 1.0)
    scores = np.minimum(scores, LACKING_SCORE + presence * (scores - LACKING_SCORE))
    return Estimates(
        np.concatenate([scores, _below_ten(level - CAUTION * level_error)], axis=2).clip(0, 10),
        np.hstack([errors, level_error]),
        np.hstack([presence, np.ones_like(level_error)]),
    )


def _below_ten(scores: Array) -> Array:
    excess = (scores - SOFT_TOP).clip(0)
    return np.asarray(scores - excess + excess / np.hypot(1, excess / (10 - SOFT_TOP)))


def _rates(observed: Array, reviews: Array, expected: Array) -> tuple[Array, Array]:
    """Posterior means by traveller, and everyone's variance, of a Poisson rate with a gamma prior about `expected`.

    The prior's strength is measured: it is weak for an aspect on which hotels of one level really differ.
    """
    due = reviews[0] * expected
    ratio = (observed[0].sum(axis=0) + 1) / (due.sum(axis=0) + 1)
    weight = 1 / (due + 5) ** 2  # or the largest hotels alone would set it
    excess = (weight * ((observed[0] - ratio * due) ** 2 - MEAN_WEIGHT * observed[0])).sum(axis=0).clip(0)
    spread = (excess + TYPICAL_HOTELS * TYPICAL_SPREAD) / ((weight * (ratio * due) ** 2).sum(axis=0) + TYPICAL_HOTELS)
    prior_reviews = MEAN_WEIGHT / (spread * expected)
    everyone = (observed[0] + prior_reviews * expected) / (reviews[0] + prior_reviews)

    # Families mention beds more than couples do everywhere. That is no news about one hotel.
    habit = (observed.sum(axis=1) + 1) / ((reviews * everyone).sum(axis=1) + 1)
    prior = TRAVELLER_PRIOR * prior_reviews
    by_traveller = (observed / habit[:, None] + prior * everyone) / (reviews + prior)
    by_traveller[0] = everyone
    return by_traveller, everyone / (reviews[0] + prior_reviews)


def _levels(evidence: Evidence) -> tuple[Array, Array, float]:
    totals = evidence.totals
    # The tone of the text stands in for missing scores. Mixed with scores that are there, it made ranking worse.
    by_tone = 1 - totals["scored"] / np.maximum(totals["reviews"], 1e-9)
    tone_total = TONE_LINE[0] * totals["readable"] + TONE_LINE[1] * totals["tone_sum"]
    count = totals["scored"] + by_tone * totals["readable"]
    total = totals["score_sum"] + by_tone * tone_total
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
    # The doubters age with the hotel's own reviews, or another hotel's newer file would make its pool vanish.
    doubters = PRESENCE_PRIOR_REVIEWS * evidence.totals["reviews"][0] / evidence.counts["reviews"][0]
    rate = witnesses / (evidence.totals["readable"][0] + doubters)[:, None]
    presence: Array = 1 - np.exp(-rate / PRESENT_RATE)
    return presence
