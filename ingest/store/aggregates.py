"""Rebuilding a hotel's aggregates and quotes from its stored opinions. The database does the counting."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, case, func, select

from recommender.storage.spans import quoted_text
from recommender.storage.tables import opinions, quotes, readings, reviews, tallies, term_tallies, volumes

MIXED = 25  # a review whose clauses on an aspect net to less than this, out of 100, is neutral on it
QUOTES_KEPT = 3  # spares, for when the best is already shown under another aspect

_PERIOD = (reviews.c.month, func.coalesce(reviews.c.party, ""), func.coalesce(reviews.c.purpose, ""))
_Query = Select[*tuple[Any, ...]]


def rebuild_aggregates(connection: Connection, hotel_ids: Sequence[int]) -> None:
    builders: dict[Table, _Query] = {
        volumes: _volumes(hotel_ids),
        tallies: _tallies(hotel_ids),
        term_tallies: _term_tallies(hotel_ids),
        quotes: _quotes(hotel_ids),
    }
    for table, query in builders.items():
        connection.execute(table.delete().where(table.c.hotel_id.in_(hotel_ids)))
        connection.execute(table.insert().from_select(table.c.keys(), query))


def _sum_if(condition: ColumnElement[bool], value: Any = 1) -> ColumnElement[int]:
    return func.sum(case((condition, value), else_=0))


def _volumes(hotel_ids: Sequence[int]) -> _Query:
    counts = func.count(), func.count(reviews.c.score), func.count(readings.c.tone)
    sums = (func.coalesce(func.sum(column), 0) for column in (reviews.c.score, readings.c.tone))
    return (
        select(reviews.c.hotel_id, *_PERIOD, *counts, *sums)
        .join_from(readings, reviews, reviews.c.id == readings.c.review_id)
        .where(readings.c.hotel_id.in_(hotel_ids))
        .group_by(reviews.c.hotel_id, *_PERIOD)
    )


def _tallies(hotel_ids: Sequence[int]) -> _Query:
    """A review's verdict on an aspect is the mean of polarity times confidence over its opinions."""
    keys = opinions.c.hotel_id, opinions.c.review_id, opinions.c.aspect
    net = func.sum(opinions.c.polarity * opinions.c.confidence) // func.count()
    verdicts = (
        select(*keys, net.label("net"), _sum_if(opinions.c.absent).label("absent"))
        .where(opinions.c.hotel_id.in_(hotel_ids), opinions.c.aspect.is_not(None))
        .group_by(*keys)
        .subquery()
    )
    praise, complaint = verdicts.c.net >= MIXED, verdicts.c.net <= -MIXED
    counts = map(_sum_if, (praise, ~praise & ~complaint, complaint, complaint & (verdicts.c.absent > 0)))
    confidences = _sum_if(praise, verdicts.c.net), _sum_if(complaint, -verdicts.c.net)
    return (
        select(verdicts.c.hotel_id, verdicts.c.aspect, *_PERIOD, *counts, *confidences)
        .join_from(verdicts, reviews, reviews.c.id == verdicts.c.review_id)
        .group_by(verdicts.c.hotel_id, verdicts.c.aspect, *_PERIOD)
    )


def _term_tallies(hotel_ids: Sequence[int]) -> _Query:
    sides = opinions.c.polarity > 0, opinions.c.polarity < 0
    counts = (func.count(case((side, opinions.c.review_id)).distinct()) for side in sides)
    keys = opinions.c.hotel_id, opinions.c.term
    return select(*keys, *counts).where(opinions.c.hotel_id.in_(hotel_ids)).group_by(*keys)


def _quotes(hotel_ids: Sequence[int]) -> _Query:
    """The most telling clauses, a recent one before a slightly better old one."""
    keys = opinions.c.hotel_id, opinions.c.aspect, opinions.c.polarity
    place = opinions.c.review_id, opinions.c.part, opinions.c.span_start, opinions.c.span_end
    best_first = (opinions.c.telling + reviews.c.month).desc(), opinions.c.review_id, opinions.c.number
    ranked = (
        select(*keys, *place, func.row_number().over(partition_by=keys, order_by=best_first).label("rank"))
        .join_from(opinions, reviews, reviews.c.id == opinions.c.review_id)
        .where(opinions.c.hotel_id.in_(hotel_ids), opinions.c.aspect.is_not(None), opinions.c.polarity != 0)
        .where(opinions.c.telling > 0)
        .subquery()
    )
    return (
        select(
            *ranked.c["hotel_id", "aspect", "polarity", "rank", "review_id"],
            quoted_text(ranked),
            *reviews.c["date", "party"],
        )
        .join_from(ranked, reviews, reviews.c.id == ranked.c.review_id)
        .where(ranked.c.rank <= QUOTES_KEPT)
    )
