"""Stored aggregates, weighted by age and summed into the evidence."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ingest.columnar import Whole, chosen_rows
from ingest.counting.columns import Periods, ReviewCounts, Tallies
from ingest.counting.groups import Groups
from ingest.scoring.ageing import month_weights
from ingest.scoring.evidence import Array, Evidence, Guests, History
from recommender.domain.months import MONTHS_IN_QUARTER
from recommender.domain.recency import QUARTERS_CHARTED, charted_quarters
from recommender.domain.reviews import members

_NOT_CHARTED = -1
_MONTHS = 1 << 16  # more than there will ever be

_Table = TypeVar("_Table", bound=Periods)


@dataclass(frozen=True)
class _Places:
    """Where each row of a table goes in the evidence, and what it weighs."""

    row: Whole
    column: Whole
    weight: Array
    quarters_ago: Whole


class _Calendar:
    """Each month of each hotel."""

    def __init__(self, evidence: Evidence, counts: ReviewCounts) -> None:
        self._hotel_ids = evidence.hotel_ids
        months = Groups(counts.hotel_id, counts.month)
        hotel_ids, numbers = counts.hotel_id[months.first], counts.month[months.first]
        self._keys = hotel_ids * _MONTHS + numbers
        by_hotel: defaultdict[int, dict[int, int]] = defaultdict(dict)
        totals = months.whole_total(counts.reviews).tolist()
        for hotel_id, month, reviews in zip(hotel_ids.tolist(), numbers.tolist(), totals, strict=True):
            by_hotel[hotel_id][month] = reviews
        weights, ages, self.last_quarters = [], [], []
        for reviews_by_month in by_hotel.values():
            weight_of, charted = month_weights(reviews_by_month), charted_quarters(reviews_by_month)
            self.last_quarters.append(last := charted.stop - 1)
            for month in reviews_by_month:
                quarter = month // MONTHS_IN_QUARTER
                weights.append(weight_of[month])
                ages.append(last - quarter if quarter in charted else _NOT_CHARTED)
        self.rows = np.searchsorted(self._hotel_ids, list(by_hotel))
        self._weights, self._ages = np.array(weights), np.array(ages, np.int64)

    def places(self, table: Periods, column: Whole) -> _Places:
        month = np.searchsorted(self._keys, table.hotel_id * _MONTHS + table.month)
        row = np.searchsorted(self._hotel_ids, table.hotel_id)
        return _Places(row, column, self._weights[month], self._ages[month])


def gather(evidence: Evidence, counts: ReviewCounts, tallies: Tallies) -> None:
    """Take in all that those two tables hold for the evidence's hotels."""
    number_of = {aspect: number for number, aspect in enumerate(evidence.aspect_ids)}
    column = np.array([number_of.get(aspect, -1) for aspect in tallies.aspect.tolist()], np.int64)
    tallies, calendar = chosen_rows(tallies, column >= 0), _Calendar(evidence, counts)
    of_counts = calendar.places(counts, np.zeros_like(counts.hotel_id))
    of_tallies = calendar.places(tallies, column[column >= 0])

    _add_reviews(evidence.everyone, counts, of_counts)
    _add_mentions(evidence.everyone, tallies, of_tallies)
    for traveller, guests in evidence.travellers.items():
        _add_reviews(guests, *_by(traveller, counts, of_counts))
        _add_mentions(guests, *_by(traveller, tallies, of_tallies))
    last_quarters = np.array(calendar.last_quarters, np.int64)[:, None]
    evidence.history.quarters[calendar.rows] = last_quarters - np.arange(QUARTERS_CHARTED)
    _add_history(evidence.history, counts, of_counts, tallies, of_tallies)


def _by(traveller: str, table: _Table, places: _Places) -> tuple[_Table, _Places]:
    who = members(traveller)
    theirs = np.flatnonzero(np.isin(getattr(table, who.field), who.values))
    return chosen_rows(table, theirs), chosen_rows(places, theirs)


def _add_reviews(guests: Guests, table: ReviewCounts, places: _Places) -> None:
    cells, weight = (places.row, places.column), places.weight
    np.add.at(guests.reviews.count, cells, table.reviews * weight)
    np.add.at(guests.reviews.scored, cells, table.scored * weight)
    np.add.at(guests.reviews.readable, cells, table.readable * weight)
    np.add.at(guests.reviews.score_sum, cells, table.score_sum * weight)
    np.add.at(guests.reviews.tone_sum, cells, table.tone_sum * weight)
    np.add.at(guests.counts.reviews, cells, table.reviews)


def _add_mentions(guests: Guests, table: Tallies, places: _Places) -> None:
    cells, weight = (places.row, places.column), places.weight
    np.add.at(guests.mentions.praise, cells, table.praise_confidence / 100 * weight)
    np.add.at(guests.mentions.complaints, cells, table.complaint_confidence / 100 * weight)
    np.add.at(guests.counts.praise, cells, table.praise)
    np.add.at(guests.counts.neutral, cells, table.neutral)
    np.add.at(guests.counts.complaints, cells, table.complaints)
    np.add.at(guests.counts.absent, cells, table.absent)


def _add_history(
    history: History, counts: ReviewCounts, of_counts: _Places, tallies: Tallies, of_tallies: _Places
) -> None:
    def add(totals: Array, places: _Places, values: Array) -> None:
        charted = places.quarters_ago != _NOT_CHARTED
        np.add.at(totals, (places.row, places.quarters_ago, places.column), (values * charted).astype(float))

    add(history.readable, of_counts, counts.readable)
    add(history.scored, of_counts, counts.scored)
    add(history.score_sum, of_counts, counts.score_sum)
    add(history.praise, of_tallies, tallies.praise)
    add(history.complaints, of_tallies, tallies.complaints)
