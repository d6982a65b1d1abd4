"""What the data looks like."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, func, select

from recommender.directory.inventory import Totals, totals
from recommender.domain.months import UNDATED, first_day
from recommender.domain.reviews import Polarity
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import cities, hotels, opinions, review_counts, reviews
from staymatch.analysis.term_counts import complained_of_terms, praised_terms

LENGTH_STEP, LONGEST = 10, 200  # characters
NOT_GIVEN = "not given"


@dataclass(frozen=True)
class Corpus(Totals):
    by_city: dict[str, int]  # these count reviews
    by_month: dict[str, int]
    by_purpose: dict[str, int]
    by_party: dict[str, int]
    by_score: dict[int, int]
    clause_lengths: dict[str, dict[int, int]]  # opinions, by polarity and length
    praised_terms: dict[str, int]
    complained_of_terms: dict[str, int]


def describe_corpus(data: Snapshot) -> Corpus:
    """Repeats are left out of every figure."""
    by_city = _by_city(data)
    return Corpus(
        **vars(replace(totals(data), reviews=sum(by_city.values()))),
        by_city=by_city,
        by_month=_by_month(data),
        by_purpose={name or NOT_GIVEN: count for name, count in _reviews_by(data, review_counts.c.purpose).items()},
        by_party={name or NOT_GIVEN: count for name, count in _reviews_by(data, review_counts.c.party).items()},
        by_score=_by_score(data),
        clause_lengths=_clause_lengths(data),
        praised_terms=praised_terms(data),
        complained_of_terms=complained_of_terms(data),
    )


def _reviews_by(data: Snapshot, column: ColumnElement[Any]) -> dict[Any, int]:
    query = select(column.label("key"), func.sum(review_counts.c.reviews).label("reviews"))
    return {row.key: row.reviews for row in data.rows(query.group_by(column).order_by(column))}


def _by_city(data: Snapshot) -> dict[str, int]:
    query = select(cities.c.label, func.sum(hotels.c.reviews).label("reviews")).join(hotels).where(hotels.c.reviews > 0)
    rows = sorted(data.rows(query.group_by(cities.c.label)), key=lambda row: -row.reviews)
    return {row.label: row.reviews for row in rows}


def _by_month(data: Snapshot) -> dict[str, int]:
    months = {month: count for month, count in _reviews_by(data, review_counts.c.month).items() if month != UNDATED}
    span = range(min(months), max(months) + 1) if months else ()
    return {f"{first_day(month):%Y-%m}": months.get(month, 0) for month in span}


def _by_score(data: Snapshot) -> dict[int, int]:
    query = select(reviews.c.score, func.count().label("reviews")).where(reviews.c.score > 0, ~reviews.c.is_repeat)
    found = dict.fromkeys(range(1, 11), 0)
    for row in data.rows(query.group_by(reviews.c.score)):
        found[max(int(row.score + 0.5), 1)] += row.reviews
    return found


def _clause_lengths(data: Snapshot) -> dict[str, dict[int, int]]:
    steps = ((opinions.c.span_end - opinions.c.span_start) // LENGTH_STEP).label("steps")
    query = select(opinions.c.polarity, steps, func.count().label("opinions")).where(opinions.c.aspect.is_not(None))
    found = {polarity.name.lower(): dict.fromkeys(range(0, LONGEST + 1, LENGTH_STEP), 0) for polarity in Polarity}
    for row in data.rows(query.group_by(opinions.c.polarity, "steps")):
        found[Polarity(row.polarity).name.lower()][min(row.steps * LENGTH_STEP, LONGEST)] += row.opinions
    return found
