"""Adding a file's reviews without counting any twice, and fetching texts to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Select, bindparam, func, select, tuple_

from ingest.hotels.identity import AmbiguousHotelError
from ingest.progress import Advance
from ingest.reading.batch import ReviewTexts
from ingest.sources.duplicates import Details, Fingerprinter
from ingest.sources.intake import Intake
from ingest.sources.reviews import Rejection, Review, ReviewFile
from ingest.store.bulk import insert_rows, next_id
from ingest.store.hotels import HotelStore
from ingest.workers.pool import batched
from recommender.domain.months import month_number
from recommender.storage.tables import review_sources, reviews, sources

BATCH = 5_000
BATCH_CHARACTERS = 500_000
SAMPLE_REVIEWS, SAMPLE_CHARACTERS = 40_000, 6_000_000
_COLUMNS = ("id", "hotel_id", "fingerprint", "date", "month", "score", "liked", "disliked", "text", *Details._fields)
_TEXTS = select(*(reviews.c[name] for name in ReviewTexts._fields))


def add_reviews(
    connection: Connection, file: ReviewFile, hotels: HotelStore, run_id: int, intake: Intake, advance: Advance
) -> None:
    source_id = _source(connection, file, run_id)
    fingerprinter = Fingerprinter()
    for batch in batched(file, BATCH):
        accepted = []
        for row in batch:
            if isinstance(row, Rejection):
                intake.reject(file, row)
                continue
            try:
                hotel_id = hotels.index.of(row.hotel).id
            except AmbiguousHotelError as error:
                intake.reject(file, Rejection(row.line, str(error)))
                continue
            if row.unreadable:
                intake.unreadable.update(row.unreadable)
            accepted.append((row, hotel_id, *fingerprinter(hotel_id, row)))
        hotels.insert_new()
        _store(connection, accepted, source_id, intake)
        intake.rows += len(batch)
        advance(len(batch))


def _source(connection: Connection, file: ReviewFile, run_id: int) -> int:
    """The same bytes are the same source, whatever the file is called."""
    known = select(sources.c.id).where(sources.c.digest == file.table.digest, ~sources.c.removed)
    source_id = connection.scalar(known)
    if source_id is None:
        source_id = next_id(connection, sources)
        facts = {"name": file.table.name, "digest": file.table.digest, "rows": file.rows}
        connection.execute(sources.insert(), {"id": source_id, "run_id": run_id, "removed": False} | facts)
    return int(source_id)


def _store(
    connection: Connection, batch: list[tuple[Review, int, int, Details]], source_id: int, intake: Intake
) -> None:
    lookalikes: dict[int, dict[int, Details]] = {}
    query = select(reviews.c.fingerprint, reviews.c.id, *(reviews.c[name] for name in Details._fields))
    for row in connection.execute(query.where(reviews.c.fingerprint.in_([entry[2] for entry in batch]))):
        lookalikes.setdefault(row[0], {})[row[1]] = Details._make(row[2:])

    first_id = next_id(connection, reviews)
    new: list[tuple[Any, ...]] = []
    completed, seen = [], set()
    for review, hotel_id, fingerprint, details in batch:
        candidates = lookalikes.setdefault(fingerprint, {})
        twin = next((i for i in sorted(candidates) if candidates[i].agree(details)), None) if candidates else None
        if twin is None:
            twin = first_id + len(new)
            candidates[twin] = details
            when = (review.date.isoformat(), month_number(review.date)) if review.date else (None, 0)
            new.append((twin, hotel_id, fingerprint, *when, review.score, *review[3:6], *details))
        elif (fuller := candidates[twin].completed_by(details)) != candidates[twin]:
            # Otherwise one sparse copy would stand in for every guest who wrote the same words.
            candidates[twin] = fuller
            completed.append({"key": twin} | fuller._asdict())
            intake.completed_hotels.add(hotel_id)
        seen.add(twin)

    insert_rows(connection, reviews, new, _COLUMNS)
    if completed:
        connection.execute(reviews.update().where(reviews.c.id == bindparam("key")), completed)
    old = [review_id for review_id in seen if review_id < first_id]
    linked = (
        select(review_sources.c.review_id).filter_by(source_id=source_id).where(review_sources.c.review_id.in_(old))
    )
    seen.difference_update(connection.scalars(linked))
    insert_rows(connection, review_sources, [(review_id, source_id) for review_id in sorted(seen)])
    intake.added += len(new)
    intake.duplicates += len(batch) - len(new)


def count_reviews(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(reviews)) or 0


def text_batches(connection: Connection, from_id: int) -> Iterator[list[ReviewTexts]]:
    """Hotel by hotel, which is the order in which opinions are stored."""
    key = tuple_(reviews.c.hotel_id, reviews.c.id)
    # The sum keeps the planner on the index that gives this order.
    ordered = _TEXTS.where(reviews.c.id + 0 >= from_id).order_by(reviews.c.hotel_id, reviews.c.id)
    last, size = (0, 0), 100
    while batch := _texts(connection, ordered.where(key > last).limit(size)):
        yield batch
        last = batch[-1].hotel_id, batch[-1].id
        size = max(1, min(BATCH, BATCH_CHARACTERS * len(batch) // (sum(map(_length, batch)) + 1)))


def sample_texts(connection: Connection) -> list[ReviewTexts]:
    """Fingerprints are hashes, so the lowest are a fair sample, and the same one each time."""
    sample: list[ReviewTexts] = []
    characters = 0
    with connection.execute(_TEXTS.order_by(reviews.c.fingerprint, reviews.c.id).limit(SAMPLE_REVIEWS)) as rows:
        for review in map(ReviewTexts._make, rows):
            sample.append(review)
            if (characters := characters + _length(review)) >= SAMPLE_CHARACTERS:
                break
    return sample


def _length(review: ReviewTexts) -> int:
    return sum(len(text or "") for text in (review.title, review.liked, review.disliked, review.text))


def _texts(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[ReviewTexts]:
    rows: Sequence[Any] = connection.execute(query).all()
    return list(map(ReviewTexts._make, rows))
