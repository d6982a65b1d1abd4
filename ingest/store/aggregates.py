"""Adding what was counted to hotels' aggregates and quotes, and counting a hotel again from its stored opinions."""

from collections import Counter
from collections.abc import Collection, Mapping

from sqlalchemy import Connection, bindparam, func, select, tuple_

from ingest.counting.columns import Aggregates, TermTallies
from ingest.counting.count import QUOTES_KEPT, count
from ingest.reading.findings import OpinionColumns, ReadingColumns
from ingest.store.bulk import add_columns, insert_columns, read_of_hotels
from ingest.store.texts import stored_reviews
from ingest.workers.pool import batched
from recommender.storage.among import is_among
from recommender.storage.tables import opinions, quotes, readings, review_counts, reviews, tallies, term_tallies, terms

RECOUNTED_AT_ONCE = 25  # hotels
AGGREGATES = review_counts, tallies, term_tallies, quotes


def add_aggregates(connection: Connection, counted: Aggregates) -> None:
    """`drop_outranked_quotes` and `add_term_mentions` complete it, once for many batches."""
    add_columns(connection, review_counts, counted.review_counts)
    add_columns(connection, tallies, counted.tallies)
    add_columns(connection, term_tallies, counted.term_tallies)
    insert_columns(connection, quotes, counted.quotes)


def recount_hotels(connection: Connection, hotel_ids: Collection[int]) -> None:
    """From those of their reviews that have been read."""
    for batch in batched(sorted(hotel_ids), RECOUNTED_AT_ONCE):
        before = term_mentions(read_of_hotels(connection, term_tallies, batch, TermTallies))
        for table in AGGREGATES:
            connection.execute(table.delete().where(table.c.hotel_id.in_(batch)))
        were_read = reviews.c.id.in_(select(readings.c.review_id).where(readings.c.hotel_id.in_(batch)))
        counted = count(
            stored_reviews(connection, were_read),
            read_of_hotels(connection, readings, batch, ReadingColumns),
            read_of_hotels(connection, opinions, batch, OpinionColumns),
        )
        add_aggregates(connection, counted)
        after = term_mentions(counted.term_tallies)
        after.subtract(before)
        add_term_mentions(connection, after)


def term_mentions(counted: TermTallies) -> Counter[str]:
    mentions = Counter[str]()
    for term, guests in zip(counted.term.tolist(), (counted.praise + counted.complaints).tolist(), strict=True):
        mentions[term] += guests
    return mentions


def add_term_mentions(connection: Connection, mentions: Mapping[str, int]) -> None:
    adding = (
        terms.update().where(terms.c.term == bindparam("name")).values(mentions=terms.c.mentions + bindparam("more"))
    )
    known = set(connection.scalars(select(terms.c.term)))
    if changes := [{"name": term, "more": more} for term, more in mentions.items() if more and term in known]:
        connection.execute(adding, changes)


def drop_outranked_quotes(connection: Connection, hotel_ids: Collection[int]) -> None:
    of_hotels = is_among(quotes.c.hotel_id, hotel_ids)
    side = list(quotes.c["hotel_id", "aspect", "polarity", "language"])
    order = quotes.c.worth.desc(), quotes.c.review_id, quotes.c.number
    rank = func.row_number().over(partition_by=side, order_by=order).label("rank")
    ranked = select(*quotes.primary_key, rank).where(of_hotels).subquery()
    outranked = select(*(ranked.c[column.name] for column in quotes.primary_key)).where(ranked.c.rank > QUOTES_KEPT)
    connection.execute(quotes.delete().where(of_hotels, tuple_(*quotes.primary_key).in_(outranked)))
