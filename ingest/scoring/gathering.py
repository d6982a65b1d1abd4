"""Stored aggregates, weighted by age and summed into the evidence."""

from typing import TYPE_CHECKING

import numpy as np

from ingest.scoring.ageing import WINDOW_MONTHS, Calendar
from ingest.scoring.evidence import Evidence, Guests
from ingest.scoring.trends import History, directions
from recommender.domain.months import UNDATED
from recommender.domain.reviews import members

if TYPE_CHECKING:
    import pandas as pd


def gather(evidence: Evidence, calendar: Calendar, review_counts: "pd.DataFrame", tallies: "pd.DataFrame") -> None:
    """Take in all that those two tables hold for some of the hotels."""
    aspect_number = {aspect: number for number, aspect in enumerate(evidence.aspect_ids)}
    tallies = tallies[tallies["aspect"].isin(evidence.aspect_ids)]
    tallies = _placed(tallies.assign(column=tallies["aspect"].map(aspect_number).astype(int)), evidence, calendar)
    review_counts = _placed(review_counts, evidence, calendar)

    _add_reviews(evidence.everyone, review_counts)
    _add_mentions(evidence.everyone, tallies)
    for traveller, guests in evidence.travellers.items():
        who = members(traveller)
        _add_reviews(guests, review_counts[review_counts[who.field].isin(who.values)])
        _add_mentions(guests, tallies[tallies[who.field].isin(who.values)])
    _add_trends(evidence, calendar, review_counts, tallies)


def _placed(table: "pd.DataFrame", evidence: Evidence, calendar: Calendar) -> "pd.DataFrame":
    """With each line's row in the evidence, its age and its weight."""
    months = table["month"].to_numpy(int)
    return table.assign(
        row=np.searchsorted(evidence.hotel_ids, table["hotel_id"]),
        age=calendar.last_month - months,
        weight=calendar.weights(months),
    )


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
    np.add.at(guests.mentions.neutral, cells, table["neutral"].to_numpy() * weight)
    np.add.at(guests.mentions.absent, cells, table["absent"].to_numpy() * weight)
    np.add.at(guests.counts.praise, cells, table["praise"].to_numpy(int))
    np.add.at(guests.counts.neutral, cells, table["neutral"].to_numpy(int))
    np.add.at(guests.counts.complaints, cells, table["complaints"].to_numpy(int))


def _add_trends(evidence: Evidence, calendar: Calendar, review_counts: "pd.DataFrame", tallies: "pd.DataFrame") -> None:
    """Month by month, for these hotels only: all hotels at once would take too much memory."""
    rows = np.unique(review_counts["row"])
    history = History.silent(len(rows), len(evidence.aspect_ids))
    review_counts, tallies = _in_window(review_counts), _in_window(tallies)
    months = np.searchsorted(rows, review_counts["row"]), review_counts["age"].to_numpy(), 0
    np.add.at(history.readable, months, review_counts["readable"].to_numpy())
    cells = np.searchsorted(rows, tallies["row"]), tallies["age"].to_numpy(), tallies["column"].to_numpy()
    np.add.at(history.praise, cells, tallies["praise"].to_numpy())
    np.add.at(history.complaints, cells, tallies["complaints"].to_numpy())
    evidence.trends[rows] = directions(history, calendar)


def _in_window(table: "pd.DataFrame") -> "pd.DataFrame":
    return table[(table["age"] < WINDOW_MONTHS) & (table["month"] != UNDATED)]
