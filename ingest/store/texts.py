"""Fetching the stored reviews, to fit on and to read."""

from collections.abc import Collection, Generator, Iterator
from contextlib import closing
from itertools import islice

import numpy as np
from sqlalchemy import ColumnElement, Connection, Text, cast, func, select

from ingest.columnar import Whole
from ingest.counting.columns import StoredReviews
from ingest.reading.findings import ReviewTexts
from ingest.store.bulk import HOTELS_AT_ONCE, read_columns
from ingest.workers.pool import batched
from recommender.storage.among import is_among
from recommender.storage.tables import readings, reviews

FIRST_BATCH_REVIEWS = 100  # later batches are sized by the length of the texts before them
BATCH_REVIEWS, BATCH_CHARACTERS = 5_000, 500_000
FEWEST_BATCHES = 32  # so that the workers share a small file too, which is slow to read if it is not English
SAMPLE_REVIEWS, SAMPLE_CHARACTERS = 30_000, 4_000_000

_TEXTS = select(*reviews.c[ReviewTexts._fields])
_STORED = _TEXTS.add_columns(
    *reviews.c["month", "score", "is_repeat"],
    cast(reviews.c.date, Text).label("date"),
    *(func.coalesce(column, "").label(column.name) for column in reviews.c["party", "purpose"]),
).order_by(reviews.c.hotel_id, reviews.c.id)


def unread_ids(connection: Connection, hotel_ids: Collection[int]) -> Whole:
    """Hotel by hotel, which is the order in which findings are stored."""
    is_read = select(readings).where(readings.c.hotel_id == reviews.c.hotel_id, readings.c.review_id == reviews.c.id)
    unread = select(reviews.c.id).where(~is_read.exists()).order_by(reviews.c.hotel_id, reviews.c.id)
    found = (
        np.fromiter(connection.scalars(unread.where(reviews.c.hotel_id.in_(batch))), np.int64)
        for batch in batched(sorted(hotel_ids), HOTELS_AT_ONCE)
    )
    return np.concatenate([np.empty(0, np.int64), *found])


def stored_reviews(connection: Connection, which: ColumnElement[bool]) -> StoredReviews:
    return read_columns(connection, _STORED.where(which), StoredReviews)


def review_batches(connection: Connection, ids: Whole, fewest: int = FEWEST_BATCHES) -> Iterator[StoredReviews]:
    most, size, start = min(BATCH_REVIEWS, max(FIRST_BATCH_REVIEWS, len(ids) // fewest)), FIRST_BATCH_REVIEWS, 0
    while start < len(ids):
        batch = stored_reviews(connection, is_among(reviews.c.id, ids[start : start + size].tolist()))
        yield batch
        start += size
        size = max(1, min(most, BATCH_CHARACTERS * size // (batch.characters() + 1)))


def spread_sample(connection: Connection, ids: Whole, size: int) -> list[ReviewTexts]:
    return stored_reviews(connection, is_among(reviews.c.id, ids[:: -(-len(ids) // size)].tolist())).texts()


def all_texts(connection: Connection) -> Generator[ReviewTexts, None, None]:
    """Fingerprints are hashes, so any first part of these is a fair sample, and the same one each time."""
    query = _TEXTS.order_by(reviews.c.fingerprint, reviews.c.id).execution_options(yield_per=BATCH_REVIEWS)
    with connection.execute(query) as rows:
        yield from map(ReviewTexts._make, rows)


def sample_texts(connection: Connection, most: int = SAMPLE_REVIEWS) -> list[ReviewTexts]:
    sample: list[ReviewTexts] = []
    characters = 0
    with closing(all_texts(connection)) as texts:
        for review in islice(texts, most):
            sample.append(review)
            characters += review.characters()
            if characters >= SAMPLE_CHARACTERS:
                break
    return sample


def hotels_with_reviews(connection: Connection, from_id: int | None = None) -> set[int]:
    if from_id is None:
        return set(connection.scalars(select(reviews.c.hotel_id).distinct()))
    # With DISTINCT, the planner would go through the whole index of hotels.
    return set(connection.scalars(select(reviews.c.hotel_id).where(reviews.c.id >= from_id)))
