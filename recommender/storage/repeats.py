"""Leaving out the reviews that repeat one guest or one text. They are stored and read, but count nowhere."""

from sqlalchemy import ColumnElement, select

from recommender.storage.tables import reviews

_REPEATS = select(reviews.c.id).where(reviews.c.is_repeat).correlate(None)


def is_counted(review_id: ColumnElement[int]) -> ColumnElement[bool]:
    """For a table of findings. It needs no join, since repeats are few and have an index of their own."""
    return review_id.not_in(_REPEATS)
