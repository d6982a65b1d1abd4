"""Stored aggregates, weighted by age and summed into the evidence."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ingest.scoring.ageing import month_weights
from ingest.scoring.evidence import Evidence, Guests, History
from recommender.domain.months import MONTHS_IN_QUARTER
from recommender.domain.recency import QUARTERS_CHARTED, charted_quarters
from recommender.domain.reviews import members

if TYPE_CHECKING:
    import pandas as pd

_NOT_CHARTED = -1


class _Month(NamedTuple):
    """One month of one hotel."""

    hotel_id: int
    month: int
    row: int  # the hotel's, in the evidence
    weight: float
    last_quarter: int  # of the hotel's history
    quarters_ago: int


def gather(evidence: Evidence, review_counts: "pd.DataFrame", tallies: "pd.DataFrame") -> None:
    """Take in all that those two tables hold for some of the hotels."""
    aspect_number = {aspect: number for number, aspect in enumerate(evidence.aspect_ids)}
    tallies = tallies[tallies["aspect"].isin(evidence.aspect_ids)]
    tallies = tallies.assign(column=tallies["aspect"].map(aspect_number).astype(int))
    months, keys = _months(evidence, review_counts), ["hotel_id", "month"]
    review_counts, tallies = review_counts.merge(months, on=keys), tallies.merge(months, on=keys)

    _add_reviews(evidence.everyone, review_counts)
    _add_mentions(evidence.everyone, tallies)
    for traveller, guests in evidence.travellers.items():
        who = members(traveller)
        _add_reviews(guests, review_counts[review_counts[who.field].isin(who.values)])
        _add_mentions(guests, tallies[tallies[who.field].isin(who.values)])
    _add_history(evidence.history, _charted(review_counts), _charted(tallies))


def _months(evidence: Evidence, review_counts: "pd.DataFrame") -> "pd.DataFrame":
    import pandas as pd

    by_hotel: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for (hotel_id, month), reviews in review_counts.groupby(["hotel_id", "month"])["reviews"].sum().items():
        by_hotel[int(hotel_id)][int(month)] = int(reviews)
    months = []
    for hotel_id, reviews_by_month in by_hotel.items():
        row = int(np.searchsorted(evidence.hotel_ids, hotel_id))
        weights, charted = month_weights(reviews_by_month), charted_quarters(reviews_by_month)
        last_quarter = charted.stop - 1
        for month in reviews_by_month:
            quarter = month // MONTHS_IN_QUARTER
            quarters_ago = last_quarter - quarter if quarter in charted else _NOT_CHARTED
            months.append(_Month(hotel_id, month, row, weights[month], last_quarter, quarters_ago))
    return pd.DataFrame(months)


def _add_reviews(guests: Guests, table: "pd.DataFrame") -> None:
    cells, weight = (table["row"].to_numpy(), 0), table["weight"].to_numpy()
    np.add.at(guests.reviews.count, cells, table["reviews"].to_numpy() * weight)
    np.add.at(guests.reviews.scored, cells, table["scored"].to_numpy() * weight)
    np.add.at(guests.reviews.readable, cells, table["readable"].to_numpy() * weight)
    np.add.at(guests.reviews.score_sum, cells, table["score_sum"].to_numpy() * weight)
    np.add.at(guests.reviews.tone_sum, cells, table["tone_sum"].to_numpy() * weight)
    np.add.at(guests.counts.reviews, cells, table["reviews"].to_numpy(int))


def _add_mentions(guests: Guests, table: "pd.DataFrame") -> None:
    cells, weight = (table["row"].to_numpy(), table["column"].to_numpy()), table["weight"].to_numpy()
    np.add.at(guests.mentions.praise, cells, table["praise_confidence"].to_numpy() / 100 * weight)
    np.add.at(guests.mentions.complaints, cells, table["complaint_confidence"].to_numpy() / 100 * weight)
    np.add.at(guests.counts.praise, cells, table["praise"].to_numpy(int))
    np.add.at(guests.counts.neutral, cells, table["neutral"].to_numpy(int))
    np.add.at(guests.counts.complaints, cells, table["complaints"].to_numpy(int))
    np.add.at(guests.counts.absent, cells, table["absent"].to_numpy(int))


def _charted(table: "pd.DataFrame") -> "pd.DataFrame":
    return table[table["quarters_ago"] != _NOT_CHARTED]


def _add_history(history: History, review_counts: "pd.DataFrame", tallies: "pd.DataFrame") -> None:
    rows = review_counts["row"].to_numpy()
    history.quarters[rows] = review_counts[["last_quarter"]].to_numpy() - np.arange(QUARTERS_CHARTED)
    quarters = rows, review_counts["quarters_ago"].to_numpy(), 0
    np.add.at(history.readable, quarters, review_counts["readable"].to_numpy())
    np.add.at(history.scored, quarters, review_counts["scored"].to_numpy())
    np.add.at(history.score_sum, quarters, review_counts["score_sum"].to_numpy())
    cells = tallies["row"].to_numpy(), tallies["quarters_ago"].to_numpy(), tallies["column"].to_numpy()
    np.add.at(history.praise, cells, tallies["praise"].to_numpy())
    np.add.at(history.complaints, cells, tallies["complaints"].to_numpy())
