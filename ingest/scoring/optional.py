"""The score of an aspect that not every hotel has, such as a pool, parking or a lift.

A fine hotel is likely to have fine beds, but no more likely to have a pool. So such a score starts from "unknown" and
not from the hotel's level. Only praise raises it, and only complaints lower it.
"""

import numpy as np
from numpy.typing import NDArray

from ingest.scoring.evidence import Array, Counts, Guests
from ingest.scoring.priors import TRAVELLER_PRIOR
from ingest.scoring.voice import PRAISE_VOTE

UNKNOWN_SCORE = 6.5
COMPLAINT_VOTE = 3.0  # so that it takes a little more praise than complaints to beat an unknown
PRIOR_VOTES = 3
SILENT_VOTE = 0.01  # for each review, so that two remarks among thousands prove little
LEVEL_SAY = 0.05  # enough to put the hotels that nobody mentioned in order
VOTE_SPREAD = 3.0
LACKING_GUESTS = 2


def optional_scores(guests: Guests, level: Array, level_weight: Array) -> Array:
    """The mean vote, with three imagined ones of 6.5."""
    return _mean_vote(guests, level, level_weight, prior=_unknown(level), prior_votes=PRIOR_VOTES)


def optional_traveller_scores(guests: Guests, level: Array, level_weight: Array, everyone: Array) -> Array:
    return _mean_vote(guests, level, level_weight, prior=everyone, prior_votes=TRAVELLER_PRIOR * PRIOR_VOTES)


def optional_errors(guests: Guests) -> Array:
    """Silence makes a score no surer."""
    return np.asarray(VOTE_SPREAD / np.sqrt(guests.mentions.praise + guests.mentions.complaints + PRIOR_VOTES))


def said_to_lack(counts: Counts) -> NDArray[np.bool_]:
    """Several guests say that there is none, and they outnumber all the others who mention it."""
    return (counts.absent >= LACKING_GUESTS) & (counts.absent > counts.mentions - counts.absent)


def _mean_vote(guests: Guests, level: Array, level_weight: Array, prior: Array, prior_votes: int) -> Array:
    """Praise votes between 10 and the hotel's level, a complaint votes 3, and silence casts a faint vote of 6.5."""
    said, silent = guests.mentions, SILENT_VOTE * guests.reviews.readable
    praise_vote = PRAISE_VOTE - level_weight * (PRAISE_VOTE - level.clip(UNKNOWN_SCORE))
    total = praise_vote * said.praise + COMPLAINT_VOTE * said.complaints + _unknown(level) * silent
    return np.asarray((total + prior * prior_votes) / (said.praise + said.complaints + silent + prior_votes))


def _unknown(level: Array) -> Array:
    return UNKNOWN_SCORE - LEVEL_SAY * (10 - level)
