"""Marking the stored reviews that repeat one guest or one text, so that nothing counts them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from ingest.sources.repeats import Written, repeated_ids
from ingest.store.bulk import update_rows
from ingest.summaries import Flood
from recommender.storage.tables import hotels, reviews

FLOOD_REPEATS = 3  # fewer are mostly one guest who booked several rooms
FLOODS_SHOWN = 10

# A title counts only where there is no other text, or a new title would make a new review.
_BODY = func.coalesce(reviews.c.liked + " ", "") + func.coalesce(reviews.c.disliked + " ", "")
_TEXT = func.coalesce(func.nullif(_BODY + func.coalesce(reviews.c.text, ""), ""), reviews.c.title, "").label("text")
_OF_HOTEL = reviews.c.hotel_id == bindparam("hotel")
_WRITTEN = select(*({**reviews.c, "text": _TEXT}[name] for name in Written._fields)).where(_OF_HOTEL)


class _Mark(NamedTuple):
    is_repeat: bool


@dataclass(frozen=True)
class Marking:
    """What one run changed."""

    new_repeats: Counter[int] = field(default_factory=Counter)  # by hotel
    changed_hotels: set[int] = field(default_factory=set)


def mark_repeats(connection: Connection, hotel_ids: Collection[int]) -> Marking:
    """From all of each hotel's reviews, so the order in which files came or went makes no difference."""
    marking = Marking()
    were_repeats = set(connection.scalars(select(reviews.c.id).where(reviews.c.is_repeat)))
    for hotel_id in sorted(hotel_ids):
        written = list(map(Written._make, connection.execute(_WRITTEN, {"hotel": hotel_id}).all()))
        before, now = were_repeats.intersection(review.id for review in written), repeated_ids(written)
        if before != now:
            update_rows(connection, reviews, {review_id: _Mark(review_id in now) for review_id in before ^ now})
            marking.new_repeats[hotel_id] = max(len(now) - len(before), 0)
            marking.changed_hotels.add(hotel_id)
    return marking


def biggest_floods(connection: Connection, marking: Marking) -> list[Flood]:
    name = select(hotels.c.name).where(hotels.c.id == bindparam("hotel"))
    return [
        Flood(hotel=connection.execute(name, {"hotel": hotel_id}).scalar_one(), repeats=repeats)
        for hotel_id, repeats in marking.new_repeats.most_common(FLOODS_SHOWN)
        if repeats >= FLOOD_REPEATS
    ]
