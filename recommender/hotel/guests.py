"""Who stayed at a hotel, and in which rooms."""

from dataclasses import dataclass

from sqlalchemy import func, select

from recommender.directory.hotels import Hotel
from recommender.domain.reviews import TRAVELLERS, Party, members
from recommender.hotel.guest_scores import count_reviews, guest_score
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import review_counts, reviews, traveller_scores

ROOM_TYPES_SHOWN = 6


@dataclass(frozen=True)
class Traveller:
    id: str
    label: str
    reviews: int
    guest_score: float | None
    most_praised: str | None
    most_complained_of: str | None


@dataclass(frozen=True)
class RoomType:
    name: str
    reviews: int
    guest_score: float | None


def travellers(data: Snapshot, hotel: Hotel) -> list[Traveller]:
    groups = count_reviews(data, hotel, *review_counts.c["party", "purpose"])
    said = data.rows(select(traveller_scores).where(traveller_scores.c.hotel_id == hotel.id))
    has_ageless_families = any(group.party == Party.FAMILY for group in groups)
    found = []
    for traveller, label in TRAVELLERS.items():
        who = members(traveller)
        scored = guest_score([group for group in groups if getattr(group, who.field) in who.values])
        theirs = [row for row in said if row.traveller == traveller]
        if scored.reviews and (traveller != Party.FAMILY or has_ageless_families):
            found.append(
                Traveller(
                    id=traveller,
                    label=label,
                    reviews=scored.reviews,
                    guest_score=scored.mean,
                    most_praised=_most({row.aspect: row.praise for row in theirs}),
                    most_complained_of=_most({row.aspect: row.complaints for row in theirs}),
                )
            )
    return found


def room_types(data: Snapshot, hotel: Hotel) -> list[RoomType]:
    query = (
        select(reviews.c.room_type, func.count().label("reviews"), func.avg(reviews.c.score).label("mean"))
        .where(reviews.c.hotel_id == hotel.id, reviews.c.room_type.is_not(None))
        .group_by(reviews.c.room_type)
        .order_by(func.count().desc(), reviews.c.room_type)
        .limit(ROOM_TYPES_SHOWN)
    )
    return [RoomType(row.room_type, row.reviews, row.mean and round(row.mean, 2)) for row in data.rows(query)]


def _most(mentions: dict[str, int]) -> str | None:
    mentioned = (aspect for aspect, count in mentions.items() if count)
    return max(mentioned, key=lambda aspect: (mentions[aspect], aspect), default=None)
