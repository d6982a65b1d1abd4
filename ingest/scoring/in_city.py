"""Each of one city's hotels against the others: its standing, and what to watch out for."""

import numpy as np
from numpy.typing import NDArray

from ingest.scoring.evidence import Array, Counts
from recommender.domain.standing import standings

# A warning needs a bad standing, and complaints that are many, common and more than the praise.
WATCH_STANDING = 0.1
WATCH_COMPLAINTS = 5
WATCH_SHARE = 0.03
WATCH_EXCESS = 1.5  # times the city's complaints per review


def city_standings(scores: Array) -> Array:
    """NaN where the city is too small for a standing."""
    return np.array([standings(column) for column in scores.T.tolist()], float).T


def watch_out(counts: Counts, standing: Array) -> NDArray[np.bool_]:
    city_rate = counts.complaints.sum(axis=0) / max(counts.reviews.sum(), 1)
    needed = np.maximum(WATCH_COMPLAINTS, counts.reviews * np.maximum(WATCH_SHARE, WATCH_EXCESS * city_rate))
    stands_badly = np.isnan(standing) | (standing <= WATCH_STANDING)
    return np.asarray(stands_badly & (counts.complaints >= needed) & (counts.complaints > counts.praise))
