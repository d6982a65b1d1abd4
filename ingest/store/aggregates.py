"""Adding stored opinions to their hotels' aggregates and quotes. The database does the counting."""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, case, func, select, tuple_
from sqlalchemy.dialects import postgresql, sqlite

from recommender.storage.spans import quoted_text
from recommender.storage.tables import opinions, quotes, readings, review_counts, reviews, tallies, term_tallies

MIXED = 25  # a review whose clauses on an aspect net to less than this, out of 100, is neutral on it
QUOTES_KEPT = 3  # spares, for when the best is already shown under another aspect

_AGGREGATES = review_counts, tallies, term_tallies, quotes
_PERIOD = reviews.c.month, func.coalesce(reviews.c.party, ""), func.coalesce(reviews.c.purpose, "")
_Query = Select[*tuple[Any, ...]]
_Scope = Callable[[Table], ColumnElement[bool]]  # picks the reviews to count, in `readings` or `opinions`


def count_batch(connection: Connection, first: tuple[int, int], last: tuple[int, int], from_id: int) -> None:
    """Count the reviews from one (hotel, review) to another, leaving out the old ones below `from_id`."""

    def scope(table: Table) -> ColumnElement[bool]:
        key = tuple_(table.c.hotel_id, table.c.review_id)
        return (key >= first) & (key <= last) & (table.c.review_id + 0 >= from_id)

    _add(connection, scope, quotes.c.hotel_id.between(first[0], last[0]))


def recount_hotels(connection: Connection, hotel_ids: Collection[int]) -> None:
    for table in _AGGREGATES:
        connection.execute(table.delete().where(table.c.hotel_id.in_(hotel_ids)))
    _add(connection, lambda table: table.c.hotel_id.in_(hotel_ids), quotes.c.hotel_id.in_(hotel_ids))


def forget_readings(connection: Connection) -> None:
    for table in (*_AGGREGATES, opinions, readings):
        connection.execute(table.delete())


def _add(connection: Connection, scope: _Scope, of_hotels: ColumnElement[bool]) -> None:
    insert: Any = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert
    for table, query in ((review_counts, _review_counts), (tallies, _tallies), (term_tallies, _term_tallies)):
        adding = insert(table).from_select(table.c.keys(), query(scope))
        sums = {column.name: column + adding.excluded[column.name] for column in table.c if not column.primary_key}
        connection.execute(adding.on_conflict_do_update(index_elements=list(table.primary_key), set_=sums))
    connection.execute(quotes.insert().from_select(quotes.c.keys(), _best_quotes(scope)))
    ranked = select(*quotes.primary_key, _rank(quotes, quotes.c.worth)).where(of_hotels).subquery()
    outranked = select(*ranked.c[:-1]).where(ranked.c.rank > QUOTES_KEPT)
    connection.execute(quotes.delete().where(of_hotels, tuple_(*quotes.primary_key).in_(outranked)))


def _sum_if(condition: ColumnElement[bool], value: Any = 1) -> ColumnElement[int]:
    return func.sum(case((condition, value), else_=0))


def _review_counts(scope: _Scope) -> _Query:
    counts = func.count(), func.count(reviews.c.score), func.count(readings.c.tone)
    sums = (func.coalesce(func.sum(column), 0) for column in (reviews.c.score, readings.c.tone))
    return (
        select(reviews.c.hotel_id, *_PERIOD, *counts, *sums)
        .join_from(readings, reviews, reviews.c.id == readings.c.review_id)
        .where(scope(readings))
        .group_by(reviews.c.hotel_id, *_PERIOD)
    )


def _tallies(scope: _Scope) -> _Query:
    """A review's verdict on an aspect is the mean of polarity times confidence over its opinions."""
    keys = opinions.c["hotel_id", "review_id", "aspect"]
    net = func.sum(opinions.c.polarity * opinions.c.confidence) // func.count()
    verdicts = (
        select(*keys, net.label("net"), _sum_if(opinions.c.absent).label("absent"))
        .where(scope(opinions), opinions.c.aspect.is_not(None))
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


def _term_tallies(scope: _Scope) -> _Query:
    sides = opinions.c.polarity > 0, opinions.c.polarity < 0
    counts = (func.count(case((side, opinions.c.review_id)).distinct()) for side in sides)
    keys = opinions.c["hotel_id", "term"]
    return select(*keys, *counts).where(scope(opinions)).group_by(*keys)


def _rank(table: Table, worth: ColumnElement[int]) -> ColumnElement[int]:
    order = worth.desc(), table.c.review_id, table.c.number
    return (
        func.row_number()
        .over(partition_by=list(table.c["hotel_id", "aspect", "polarity"]), order_by=order)
        .label("rank")
    )


def _best_quotes(scope: _Scope) -> _Query:
    """The most quotable clauses. Each month of age costs a point, so a recent one beats a slightly better old one."""
    worth = opinions.c.quotability + reviews.c.month
    keys = opinions.c["hotel_id", "aspect", "polarity", "review_id", "number"]
    ranked = (
        select(*keys, worth.label("worth"), *opinions.c["part", "span_start", "span_end"], _rank(opinions, worth))
        .join_from(opinions, reviews, reviews.c.id == opinions.c.review_id)
        .where(scope(opinions), opinions.c.aspect.is_not(None), opinions.c.polarity != 0, opinions.c.quotability > 0)
        .subquery()
    )
    return (
        select(*ranked.c[: len(keys) + 1], quoted_text(ranked), *reviews.c["date", "party"])
        .join_from(ranked, reviews, reviews.c.id == ranked.c.review_id)
        .where(ranked.c.rank <= QUOTES_KEPT)
    )
