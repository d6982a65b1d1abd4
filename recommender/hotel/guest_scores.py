"""The number of reviews, and their mean score, for any grouping of a hotel's reviews."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select

from recommender.directory.hotels import Hotel
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import review_counts


class GuestScore(NamedTuple):
    reviews: int
    scored: int
    mean: float | None


def count_reviews(data: Snapshot, hotel: Hotel, *keys: ColumnElement[Any]) -> list[Any]:
    """A row for each value of the keys, to be passed to `guest_score`."""
    sums = (func.sum(column).label(column.name) for column in review_counts.c["reviews", "scored", "score_sum"])
    return data.rows(select(*keys, *sums).where(review_counts.c.hotel_id == hotel.id).group_by(*keys))


def guest_score(rows: Sequence[Any]) -> GuestScore:
    scored = sum(row.scored for row in rows)
    mean = round(sum(row.score_sum for row in rows) / scored, 2) if scored else None
    return GuestScore(reviews=sum(row.reviews for row in rows), scored=scored, mean=mean)
