"""Taking reviews out of the database, or from one hotel to another. `ingest.settling.settle` must follow."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, select

from ingest.sources.duplicates import fingerprint_of
from ingest.store.copies import REVIEWS_AT_ONCE, Revisions, load_reviews, rewording, save_reviews
from ingest.store.sources import forget_how_files_were_read, reviews_of_source
from ingest.store.twins import fold_twins
from ingest.workers.pool import batched
from recommender.storage.among import is_among
from recommender.storage.tables import reviews


def withdraw_source(connection: Connection, source_id: int) -> Revisions:
    """A review that another source also held stays, as that one gave it."""
    revisions = Revisions()
    withdraw_copies(connection, source_id, reviews_of_source(connection, source_id), revisions)
    return revisions


def withdraw_copies(connection: Connection, source_id: int, review_ids: Collection[int], revisions: Revisions) -> None:
    for batch in batched(sorted(review_ids), REVIEWS_AT_ONCE):
        held = load_reviews(connection, batch).values()
        for review in held:
            del review.copies[source_id]
        save_reviews(connection, held, revisions)


def withdraw_hotel(connection: Connection, hotel_id: int) -> Revisions:
    review_ids = _ids(connection, reviews.c.hotel_id == hotel_id)
    with rewording(connection, review_ids):
        connection.execute(reviews.delete().where(reviews.c.hotel_id == hotel_id))
    forget_how_files_were_read(connection)
    return Revisions(hotels={hotel_id}, removed=len(review_ids))


def move_reviews(connection: Connection, from_hotel: int, to_hotel: int) -> Revisions:
    """A review that both hotels held becomes one, and counts as removed."""
    moved = load_reviews(connection, _ids(connection, reviews.c.hotel_id == from_hotel))
    with rewording(connection, moved):
        for review in moved.values():
            # The marks of guests' names were salted with the other hotel's id, so they are set aside to find twins.
            values = {"hotel_id": to_hotel, "fingerprint": fingerprint_of(review.row, to_hotel)}
            _update(connection, review.id, **values, guest_mark=None, name_mark=None)
    revisions = Revisions(hotels={from_hotel, to_hotel})
    folded = fold_twins(connection, to_hotel, is_among(reviews.c.id, moved))
    save_reviews(connection, folded, revisions)
    for review in moved.values():
        _update(connection, review.id, name_mark=review.row.name_mark)  # which still show a flood among them
    forget_how_files_were_read(connection)
    return revisions


def _ids(connection: Connection, which: ColumnElement[bool]) -> list[int]:
    return list(connection.scalars(select(reviews.c.id).where(which)))


def _update(connection: Connection, review_id: int, **values: int | None) -> None:
    connection.execute(reviews.update().where(reviews.c.id == review_id).values(values))
