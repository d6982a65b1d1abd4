"""Adding files' reviews without counting any twice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ingest.hotels.identity import AmbiguousHotelError
from ingest.progress import Advance
from ingest.sources.duplicates import Details, Fingerprinter, MarkedReview
from ingest.sources.intake import Intake
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection
from ingest.store.bulk import insert_rows, next_id, update_rows
from ingest.store.hotels import HotelStore
from ingest.store.sources import link_reviews, register_source
from ingest.workers.pool import batched
from recommender.domain.months import month_number
from recommender.storage.tables import reviews
from recommender.storage.word_index import reindexing

ROWS_AT_ONCE = 5_000
UNKNOWN_MONTH = 0


class _ReviewRow(NamedTuple):
    id: int
    hotel_id: int
    fingerprint: int
    guest_mark: int | None
    name_mark: int | None
    tags_mark: int | None
    date: str | None
    month: int
    score: float | None
    party: str | None
    purpose: str | None
    room_type: str | None
    nationality: str | None
    title: str | None
    liked: str | None
    disliked: str | None
    text: str | None


def _review_row(review_id: int, marked: MarkedReview) -> _ReviewRow:
    review, details = marked.review, marked.details
    return _ReviewRow(
        id=review_id,
        hotel_id=marked.hotel_id,
        fingerprint=marked.fingerprint,
        guest_mark=details.guest_mark,
        name_mark=details.name_mark,
        tags_mark=details.tags_mark,
        date=review.date.isoformat() if review.date else None,
        month=month_number(review.date) if review.date else UNKNOWN_MONTH,
        score=review.score,
        party=details.party,
        purpose=details.purpose,
        room_type=details.room_type,
        nationality=details.nationality,
        title=details.title,
        liked=review.liked,
        disliked=review.disliked,
        text=review.text,
    )


class ReviewStore:
    """Takes the files of one run, and keeps the tally of their rows."""

    def __init__(self, connection: Connection, hotels: HotelStore, run_id: int) -> None:
        self._connection, self._hotels, self._run_id = connection, hotels, run_id
        self.first_new_id = next_id(connection, reviews)
        self.intake = Intake()
        self.completed_hotels: set[int] = set()  # where a copy added details to a stored review

    def add(self, file: ReviewFile, advance: Advance) -> None:
        source_id = register_source(self._connection, file, self._run_id)
        for batch in batched(self._accepted(file, source_id, advance), ROWS_AT_ONCE):
            self._hotels.insert_new()
            self._store(batch, source_id)

    def _accepted(self, file: ReviewFile, source_id: int, advance: Advance) -> Iterator[MarkedReview]:
        fingerprinter = Fingerprinter()
        for rows in batched(file, ROWS_AT_ONCE):
            for row in rows:
                if isinstance(row, Rejection):
                    self.intake.reject(file, row)
                    continue
                try:
                    hotel_id = self._hotels.of(row.hotel, source_id)
                except AmbiguousHotelError as error:
                    self.intake.reject(file, Rejection(row.line, str(error)))
                    continue
                if row.unreadable:
                    self.intake.count_unreadable(row)
                yield fingerprinter.mark(row, hotel_id)
            self.intake.rows += len(rows)
            advance(len(rows))

    def _store(self, batch: list[MarkedReview], source_id: int) -> None:
        lookalikes = self._stored_lookalikes(marked.fingerprint for marked in batch)
        first_id = next_id(self._connection, reviews)
        new: list[_ReviewRow] = []
        completed: dict[int, Details] = {}
        copied: set[int] = set()
        for marked in batch:
            candidates = lookalikes.setdefault(marked.fingerprint, {})
            twin_id = _twin(candidates, marked.details)
            if twin_id is None:
                review_id = first_id + len(new)
                candidates[review_id] = marked.details
                new.append(_review_row(review_id, marked))
                continue
            copied.add(twin_id)
            if (fuller := candidates[twin_id].completed_by(marked.details)) != candidates[twin_id]:
                # Otherwise one sparse copy would stand in for every guest who wrote the same words.
                candidates[twin_id] = completed[twin_id] = fuller
                self.completed_hotels.add(marked.hotel_id)

        insert_rows(self._connection, reviews, new)
        # A copy can bring a title. This run's own reviews are indexed later.
        with reindexing(self._connection, [review_id for review_id in completed if review_id < self.first_new_id]):
            update_rows(self._connection, reviews, completed)
        link_reviews(self._connection, source_id, from_id=first_id, copied=copied)
        self.intake.added += len(new)
        self.intake.duplicates += len(batch) - len(new)

    def _stored_lookalikes(self, fingerprints: Iterable[int]) -> dict[int, dict[int, Details]]:
        """For each fingerprint, the details of the reviews that have it, by their ids."""
        query = select(*reviews.c[Details._fields], reviews.c.id, reviews.c.fingerprint)
        lookalikes: dict[int, dict[int, Details]] = {}
        for row in self._connection.execute(query.where(reviews.c.fingerprint.in_(list(fingerprints)))).mappings():
            lookalikes.setdefault(row["fingerprint"], {})[row["id"]] = Details._make(map(row.get, Details._fields))
        return lookalikes


def _twin(candidates: dict[int, Details], details: Details) -> int | None:
    """The id of the oldest review that nothing tells apart from this one."""
    for review_id in sorted(candidates):
        if candidates[review_id].agree(details):
            return review_id
    return None


def count_reviews(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(reviews)) or 0
