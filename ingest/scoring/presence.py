"""Whether a hotel has a thing that not every hotel has, such as a pool."""

import numpy as np

from ingest.scoring.evidence import Array, Guests

PRESENT_RATE = 0.01  # mentions per review at which it is probably there
PRIOR_REVIEWS = 140  # imagined silent guests, so that one stray mention proves nothing
LACKING_BELOW = 0.5
LACKING_SCORE = 4.0


def presence(guests: Guests) -> Array:
    """From 0 to 1. Guests who used the thing show that it is there; each guest who missed it cancels one of them."""
    said = guests.mentions
    witnesses = (said.praise + said.neutral + said.complaints - 2 * said.absent).clip(0)
    # The doubters age with the hotel's own reviews, or another hotel's newer file would make its pool vanish.
    doubters = PRIOR_REVIEWS * guests.reviews.count / guests.counts.reviews
    rate = witnesses / (guests.reviews.readable + doubters)
    return np.asarray(1 - np.exp(-rate / PRESENT_RATE))


def sunk_if_lacking(scores: Array, present: Array) -> Array:
    """A score sinks toward 4 as presence falls. A lower one is never lifted."""
    return np.minimum(scores, LACKING_SCORE + present * (scores - LACKING_SCORE))
