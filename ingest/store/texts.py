"""Fetching the stored reviews' texts, to fit on and to read."""

from collections.abc import Iterator

from sqlalchemy import Connection, select, tuple_

from ingest.reading.findings import ReviewTexts
from recommender.storage.tables import reviews

FIRST_BATCH_REVIEWS = 100  # later batches are sized by the length of the texts before them
BATCH_REVIEWS, BATCH_CHARACTERS = 5_000, 500_000
FEWEST_BATCHES = 32  # so that the workers share a small file too, which is slow to read if it is not English
SAMPLE_REVIEWS, SAMPLE_CHARACTERS = 30_000, 4_000_000

_TEXTS = select(*reviews.c[ReviewTexts._fields])


def text_batches(connection: Connection, from_id: int, count: int) -> Iterator[list[ReviewTexts]]:
    """Hotel by hotel, which is the order in which opinions are stored."""
    key = tuple_(reviews.c.hotel_id, reviews.c.id)
    # The sum keeps the planner on the index that gives this order.
    ordered = _TEXTS.where(reviews.c.id + 0 >= from_id).order_by(reviews.c.hotel_id, reviews.c.id)
    most = min(BATCH_REVIEWS, max(FIRST_BATCH_REVIEWS, count // FEWEST_BATCHES))
    query = ordered.limit(FIRST_BATCH_REVIEWS)
    while batch := list(map(ReviewTexts._make, connection.execute(query).all())):
        yield batch
        last, characters = batch[-1], sum(review.characters() for review in batch)
        size = max(1, min(most, BATCH_CHARACTERS * len(batch) // (characters + 1)))
        query = ordered.where(key > (last.hotel_id, last.id)).limit(size)


def hotels_to_read(connection: Connection, from_id: int) -> set[int]:
    return set(connection.scalars(select(reviews.c.hotel_id).where(reviews.c.id >= from_id).distinct()))


def sample_texts(connection: Connection) -> list[ReviewTexts]:
    """Fingerprints are hashes, so the lowest are a fair sample, and the same one each time."""
    sample: list[ReviewTexts] = []
    characters = 0
    with connection.execute(_TEXTS.order_by(reviews.c.fingerprint, reviews.c.id).limit(SAMPLE_REVIEWS)) as rows:
        for review in map(ReviewTexts._make, rows):
            sample.append(review)
            characters += review.characters()
            if characters >= SAMPLE_CHARACTERS:
                break
    return sample
