"""Adding stored opinions to their hotels' aggregates and quotes. The database does the counting."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, Table, and_, case, func, select, tuple_
from sqlalchemy.dialects import postgresql, sqlite

from ingest.workers.pool import batched
from recommender.domain.reviews import Polarity
from recommender.storage.netting import NET, nets_to
from recommender.storage.repeats import is_counted
from recommender.storage.spans import quoted_text
from recommender.storage.tables import opinions, quotes, readings, review_counts, reviews, tallies, term_tallies

QUOTED_FROM = 90  # per cent; no quote is better than one on the wrong subject or side
QUOTES_KEPT = 3  # spares, for when the best is already shown under another aspect
HOTELS_AT_ONCE = 50
AGGREGATES = review_counts, tallies, term_tallies, quotes

_PERIOD = (
    reviews.c.month,
    func.coalesce(reviews.c.party, "").label("party"),
    func.coalesce(reviews.c.purpose, "").label("purpose"),
)
_Query = Select[*tuple[Any, ...]]  # its columns are labelled as those of the table that it fills
_Scope = Callable[[Table], ColumnElement[bool]]  # picks the reviews to count, in `readings` or `opinions`


class ReviewKey(NamedTuple):
    hotel_id: int
    review_id: int


def count_batch(connection: Connection, first: ReviewKey, last: ReviewKey, from_id: int) -> None:
    """Count the reviews from one key to another, leaving out the old ones below `from_id`."""

    def scope(table: Table) -> ColumnElement[bool]:
        key = tuple_(*table.c[ReviewKey._fields])
        # The sum keeps the planner on the primary key.
        return (key >= first) & (key <= last) & (table.c.review_id + 0 >= from_id)

    _add(connection, scope, quotes.c.hotel_id.between(first.hotel_id, last.hotel_id))


def recount_hotels(connection: Connection, hotel_ids: Collection[int]) -> None:
    for batch in batched(sorted(hotel_ids), HOTELS_AT_ONCE):
        _recount(connection, batch)


def _recount(connection: Connection, hotel_ids: list[int]) -> None:
    for table in AGGREGATES:
        connection.execute(table.delete().where(table.c.hotel_id.in_(hotel_ids)))
    _add(connection, lambda table: table.c.hotel_id.in_(hotel_ids), quotes.c.hotel_id.in_(hotel_ids))


def _add(connection: Connection, chosen: _Scope, of_hotels: ColumnElement[bool]) -> None:
    def scope(table: Table) -> ColumnElement[bool]:
        return chosen(table) & is_counted(table.c.review_id)

    _add_counts(connection, review_counts, _review_counts(scope))
    _add_counts(connection, tallies, _tallies(scope))
    _add_counts(connection, term_tallies, _term_tallies(scope))
    best = _best_quotes(scope)
    connection.execute(quotes.insert().from_select(best.selected_columns.keys(), best))
    _drop_outranked_quotes(connection, of_hotels)


def _add_counts(connection: Connection, table: Table, query: _Query) -> None:
    insert: Any = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert
    adding = insert(table).from_select(query.selected_columns.keys(), query)
    sums = {column.name: column + adding.excluded[column.name] for column in table.c if not column.primary_key}
    connection.execute(adding.on_conflict_do_update(index_elements=list(table.primary_key), set_=sums))


def _sum_if(condition: ColumnElement[bool], value: ColumnElement[int] | int = 1) -> ColumnElement[int]:
    return func.sum(case((condition, value), else_=0))


def _review_counts(scope: _Scope) -> _Query:
    return (
        select(
            reviews.c.hotel_id,
            *_PERIOD,
            func.count().label("reviews"),
            func.count(reviews.c.score).label("scored"),
            func.count(readings.c.tone).label("readable"),
            func.coalesce(func.sum(reviews.c.score), 0).label("score_sum"),
            func.coalesce(func.sum(readings.c.tone), 0).label("tone_sum"),
        )
        .join_from(readings, reviews, reviews.c.id == readings.c.review_id)
        .where(scope(readings))
        .group_by(reviews.c.hotel_id, *_PERIOD)
    )


def _tallies(scope: _Scope) -> _Query:
    """A review's verdict on an aspect is the mean of polarity times confidence over its opinions."""
    keys = opinions.c["hotel_id", "review_id", "aspect"]
    verdicts = (
        select(*keys, NET.label("net"), _sum_if(opinions.c.absent).label("absent"))
        .where(scope(opinions), opinions.c.aspect.is_not(None))
        .group_by(*keys)
        .subquery()
    )
    praise, complaint = nets_to(verdicts.c.net, Polarity.POSITIVE), nets_to(verdicts.c.net, Polarity.NEGATIVE)
    return (
        select(
            verdicts.c.hotel_id,
            verdicts.c.aspect,
            *_PERIOD,
            _sum_if(praise).label("praise"),
            _sum_if(~praise & ~complaint).label("neutral"),
            _sum_if(complaint).label("complaints"),
            _sum_if(complaint & (verdicts.c.absent > 0)).label("absent"),
            _sum_if(praise, verdicts.c.net).label("praise_confidence"),
            _sum_if(complaint, -verdicts.c.net).label("complaint_confidence"),
        )
        .join_from(verdicts, reviews, reviews.c.id == verdicts.c.review_id)
        .group_by(verdicts.c.hotel_id, verdicts.c.aspect, *_PERIOD)
    )


def _term_tallies(scope: _Scope) -> _Query:
    def reviews_with(side: ColumnElement[bool]) -> ColumnElement[int]:
        return func.count(case((side, opinions.c.review_id)).distinct())

    keys = opinions.c["term", "hotel_id"]  # SQLite sorts faster when the first key seldom ties
    praise, complaints = reviews_with(opinions.c.polarity > 0), reviews_with(opinions.c.polarity < 0)
    return select(*keys, praise.label("praise"), complaints.label("complaints")).where(scope(opinions)).group_by(*keys)


def _rank(table: Table, worth: ColumnElement[int], language: ColumnElement[str]) -> ColumnElement[int]:
    """Each language keeps its own best, since quotes prefer the visitor's."""
    side = *table.c["hotel_id", "aspect", "polarity"], language
    order = worth.desc(), table.c.review_id, table.c.number
    return func.row_number().over(partition_by=list(side), order_by=order).label("rank")


def _best_quotes(scope: _Scope) -> _Query:
    """The most quotable clauses. Each month of age costs a point, so a recent one beats a slightly better old one."""
    worth = opinions.c.quotability + reviews.c.month
    of_review = reviews.c.id == opinions.c.review_id
    # Ranking only the keys, and fetching the rest for the few that are kept, is a fifth faster.
    ranked = (
        select(*opinions.primary_key, readings.c.language, _rank(opinions, worth, readings.c.language))
        .join_from(opinions, reviews, of_review)
        .join(readings, and_(readings.c.hotel_id == opinions.c.hotel_id, readings.c.review_id == opinions.c.review_id))
        .where(scope(opinions), opinions.c.aspect.is_not(None), opinions.c.polarity != 0, opinions.c.quotability > 0)
        .where(opinions.c.confidence >= QUOTED_FROM)
        .subquery()
    )
    return (
        select(
            *opinions.c["hotel_id", "aspect", "polarity", "review_id", "number"],
            worth.label("worth"),
            quoted_text(opinions).label("text"),
            *reviews.c["date", "party"],
            ranked.c.language,
        )
        .join_from(ranked, opinions, and_(*(column == ranked.c[column.name] for column in opinions.primary_key)))
        .join(reviews, of_review)
        .where(ranked.c.rank <= QUOTES_KEPT)
    )


def _drop_outranked_quotes(connection: Connection, of_hotels: ColumnElement[bool]) -> None:
    ranked = select(*quotes.primary_key, _rank(quotes, quotes.c.worth, quotes.c.language)).where(of_hotels).subquery()
    outranked = select(*(ranked.c[column.name] for column in quotes.primary_key)).where(ranked.c.rank > QUOTES_KEPT)
    connection.execute(quotes.delete().where(of_hotels, tuple_(*quotes.primary_key).in_(outranked)))
