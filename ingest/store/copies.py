"""What each source said of a review, so that a source can be taken back without a trace.

A review's row is the fullest form of its copies. A link to a source holds only the fields in which its copy differs.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from ingest.sources.duplicates import Copy, fingerprint_of
from ingest.sources.twins import fullest
from ingest.store.findings import forget_findings_of
from ingest.workers.pool import batched
from recommender.domain.months import month_of_iso
from recommender.storage.tables import review_sources, reviews
from recommender.storage.word_index import reindexing

REVIEWS_AT_ONCE = 5_000

COPY_COLUMNS = reviews.c[Copy._fields]


@dataclass
class HeldReview:
    id: int
    hotel_id: int
    row: Copy
    copies: dict[int, Copy] = field(default_factory=dict)  # by source


@dataclass
class Revisions:
    """What a run did to the reviews that were there before it."""

    first_new_id: int = 2**31 - 1  # by default, it adds none
    hotels: set[int] = field(default_factory=set)
    changed: set[int] = field(default_factory=set)
    removed: int = 0

    def add(self, other: "Revisions") -> None:
        self.hotels |= other.hotels
        self.changed |= other.changed
        self.removed += other.removed


class _Link(NamedTuple):
    review_id: int
    source_id: int
    differences: dict[str, Any] | None


def stored_copy(values: Iterable[Any]) -> Copy:
    """From COPY_COLUMNS."""
    copy = Copy._make(values)
    return copy._replace(date=str(copy.date)) if copy.date else copy


def load_reviews(connection: Connection, review_ids: Collection[int]) -> dict[int, HeldReview]:
    held = {}
    for batch in batched(sorted(review_ids), REVIEWS_AT_ONCE):
        query = select(reviews.c.id, reviews.c.hotel_id, *COPY_COLUMNS).where(reviews.c.id.in_(batch))
        for review_id, hotel_id, *values in connection.execute(query):
            held[review_id] = HeldReview(review_id, hotel_id, stored_copy(values))
        for link in connection.execute(select(review_sources).where(review_sources.c.review_id.in_(batch))):
            review = held[link.review_id]
            review.copies[link.source_id] = review.row._replace(**link.differences or {})
    return held


def save_reviews(connection: Connection, held: Iterable[HeldReview], revisions: Revisions) -> None:
    """Rebuild each from its copies. One with none left is deleted, and one whose words changed is to be read again."""
    for batch in batched(held, REVIEWS_AT_ONCE):
        rows = {review.id: _row(review) for review in batch if review.copies}
        changed = [review for review in batch if rows.get(review.id) != review.row]
        old = [review for review in changed if review.id < revisions.first_new_id]
        with rewording(connection, [review.id for review in old if _words(rows.get(review.id)) != _words(review.row)]):
            _write(connection, batch, rows)
        revisions.hotels.update(review.hotel_id for review in old)
        revisions.changed.update(review.id for review in old if review.copies)
        revisions.removed += sum(not review.copies for review in old)


@contextmanager
def rewording(connection: Connection, review_ids: Collection[int]) -> Iterator[None]:
    """Around a change to reviews' words or hotel, or their removal. They then count as unread."""
    forget_findings_of(connection, review_ids)
    with reindexing(connection, review_ids):
        yield


def _write(connection: Connection, held: list[HeldReview], rows: Mapping[int, Copy]) -> None:
    connection.execute(review_sources.delete().where(review_sources.c.review_id.in_([review.id for review in held])))
    connection.execute(reviews.delete().where(reviews.c.id.in_([review.id for review in held if not review.copies])))
    kept = [review for review in held if review.copies]
    if updates := [_update(review, rows[review.id]) for review in kept if rows[review.id] != review.row]:
        connection.execute(reviews.update().where(reviews.c.id == bindparam("review")), updates)
    if links := [link._asdict() for review in kept for link in _links(review, rows[review.id])]:
        connection.execute(review_sources.insert(), links)


def _row(review: HeldReview) -> Copy:
    copies = [copy for _, copy in sorted(review.copies.items())]
    row = fullest(copies)
    # A guest's mark is salted with the date, score and texts, and means nothing beside others.
    alike = (copy for copy in copies if (copy.date, copy.score, copy.texts) == (row.date, row.score, row.texts))
    return row._replace(guest_mark=next((copy.guest_mark for copy in alike if copy.guest_mark is not None), None))


def _words(copy: Copy | None) -> tuple[str | None, ...] | None:
    return copy and (copy.title, *copy.texts)


def _update(review: HeldReview, row: Copy) -> dict[str, Any]:
    day = date.fromisoformat(row.date) if row.date else None
    derived = {"date": day, "month": month_of_iso(row.date), "fingerprint": fingerprint_of(row, review.hotel_id)}
    return row._asdict() | derived | {"review": review.id}


def _links(review: HeldReview, row: Copy) -> Iterable[_Link]:
    for source_id, copy in review.copies.items():
        differences = {name: value for name, value in copy._asdict().items() if value != getattr(row, name)}
        yield _Link(review.id, source_id, differences or None)
