"""Stored aggregates, weighted by age and summed into arrays of travellers x hotels x aspects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ingest.scoring.trends import Calendar, TrendSums
from recommender.domain.reviews import EVERYONE, TRAVELLERS, members

if TYPE_CHECKING:
    import pandas as pd

HALF_LIFE_MONTHS = 12
OLDEST_WEIGHT = 0.2  # so that one new file does not wipe out an old one's evidence
SEGMENTS = (EVERYONE, *map(str, TRAVELLERS))

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Evidence:
    """Each array's first axis is SEGMENTS and its second the hotels. Those from `praise` on have aspects third."""

    hotel_ids: Sequence[int]
    aspect_ids: Sequence[str]
    totals: dict[str, Array]  # the columns of `review_counts`, weighted
    weights: dict[str, Array]  # praise, complaints, neutral and absent, weighted by age and confidence
    counts: dict[str, Array]  # reviews, unweighted: by aspect, and "reviews" and "scored" by hotel
    trend_sums: TrendSums

    @classmethod
    def empty(cls, hotel_ids: Sequence[int], aspect_ids: Sequence[str], calendar: Calendar) -> "Evidence":
        shape = len(SEGMENTS), len(hotel_ids), len(aspect_ids)
        return cls(
            hotel_ids,
            aspect_ids,
            {name: np.zeros(shape[:2]) for name in ("reviews", "scored", "readable", "score_sum", "tone_sum")},
            {name: np.zeros(shape) for name in ("praise", "complaints", "neutral", "absent")},
            {name: np.zeros(shape) for name in ("praise", "complaints", "neutral")} | {"reviews": np.zeros(shape[:2])},
            TrendSums.empty(shape[1:], calendar),
        )

    def add(self, review_counts: "pd.DataFrame", tallies: "pd.DataFrame") -> None:
        """Take in all the aggregates of some of the hotels."""
        tallies = tallies[tallies["aspect"].isin(self.aspect_ids)]
        hotel = np.searchsorted(self.hotel_ids, review_counts["hotel_id"])
        aspect_number = {aspect: number for number, aspect in enumerate(self.aspect_ids)}
        cell = (
            np.searchsorted(self.hotel_ids, tallies["hotel_id"]),
            tallies["aspect"].map(lambda name: aspect_number.get(name, 0)).to_numpy(int),
        )

        review_weight, tally_weight = self._weight(review_counts), self._weight(tallies)
        by_hotel = [(self.totals[name], review_counts[name] * review_weight) for name in self.totals]
        _accumulate(review_counts, (hotel,), [*by_hotel, (self.counts["reviews"], review_counts["reviews"])])
        weighted = {
            "praise": tallies["praise_confidence"] / 100,
            "complaints": tallies["complaint_confidence"] / 100,
            "neutral": tallies["neutral"],
            "absent": tallies["absent"],
        }
        by_aspect = [(self.weights[name], values * tally_weight) for name, values in weighted.items()]
        _accumulate(tallies, cell, by_aspect + [(self.counts[name], tallies[name]) for name in list(weighted)[:3]])
        self.trend_sums.add(review_counts, hotel, tallies, cell)

    def _weight(self, rows: "pd.DataFrame") -> Array:
        """An undated review counts as one of average age."""
        calendar = self.trend_sums.calendar
        typical = np.average(_recency(calendar.ages), weights=calendar.readable) if calendar.readable.any() else 1.0
        month = rows["month"].to_numpy(int)
        return np.where(month > 0, _recency(calendar.last_month - month), typical)


def _recency(age: NDArray[np.int64]) -> Array:
    return OLDEST_WEIGHT + (1 - OLDEST_WEIGHT) * 0.5 ** (age / HALF_LIFE_MONTHS)


def _accumulate(
    rows: "pd.DataFrame", cell: tuple[NDArray[np.intp], ...], targets: list[tuple[Array, "pd.Series"]]
) -> None:
    arrays = [(target, values.to_numpy(float)) for target, values in targets]
    for number, segment in enumerate(SEGMENTS):
        field, values = members(segment)
        chosen = np.ones(len(rows), bool) if segment == EVERYONE else rows[field].isin(values).to_numpy()
        where = tuple(axis[chosen] for axis in cell)
        for target, amounts in arrays:
            np.add.at(target[number], where, amounts[chosen])
