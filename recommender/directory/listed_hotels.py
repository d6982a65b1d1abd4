"""Every hotel that has a page, a stretch at a time, for a sitemap."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import hotels


class ListedHotel(NamedTuple):
    id: int
    last_review: date | None


def listed_hotels(data: Snapshot, limit: int, offset: int) -> list[ListedHotel]:
    query = select(hotels.c.id, hotels.c.last_review).where(hotels.c.reviews > 0).order_by(hotels.c.id)
    return [ListedHotel(*row) for row in data.rows(query.limit(limit).offset(offset))]
