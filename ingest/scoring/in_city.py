"""Each hotel against the others in its city: its standing, and what to watch out for."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ingest.scoring.evidence import Array, Counts
from recommender.domain.standing import standings

# A warning needs a bad standing, and complaints that are many, common and more than the praise.
WATCH_STANDING = 0.1
WATCH_COMPLAINTS = 5
WATCH_SHARE = 0.03
WATCH_EXCESS = 1.5  # times the city's complaints per review

CityRows = Sequence[list[int]]


def rows_by_city(city_ids: Sequence[int]) -> CityRows:
    """For each city, its hotels' rows in the evidence."""
    cities: dict[int, list[int]] = {}
    for row, city_id in enumerate(city_ids):
        cities.setdefault(city_id, []).append(row)
    return list(cities.values())


def city_standings(scores: Array, cities: CityRows) -> Array:
    """NaN where a city is too small for a standing."""
    found = np.empty_like(scores)
    for rows in cities:
        found[rows] = np.array([standings(column) for column in scores[rows].T.tolist()], float).T
    return found


def watch_out(counts: Counts, standing: Array, cities: CityRows) -> NDArray[np.bool_]:
    city_rate = np.empty(counts.complaints.shape)
    for rows in cities:
        city_rate[rows] = counts.complaints[rows].sum(axis=0) / max(counts.reviews[rows].sum(), 1)
    needed = np.maximum(WATCH_COMPLAINTS, counts.reviews * np.maximum(WATCH_SHARE, WATCH_EXCESS * city_rate))
    stands_badly = np.isnan(standing) | (standing <= WATCH_STANDING)
    return np.asarray(stands_badly & (counts.complaints >= needed) & (counts.complaints > counts.praise))
