"""Who stayed at a hotel, and in which rooms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import func, select

from recommender.directory.hotels import Hotel
from recommender.domain import verdicts
from recommender.domain.answers import About
from recommender.domain.reviews import TRAVELLERS, Party, Polarity, members
from recommender.domain.scores import Score, Share
from recommender.hotel.guest_scores import count_reviews, guest_score
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import review_counts, reviews, traveller_scores

ROOM_TYPES_SHOWN = 6


@dataclass(frozen=True)
class Difference:
    """Something that one type of traveller says more often than the hotel's other guests."""

    aspect: str
    polarity: Annotated[str, About("positive or negative.")]
    reviews: Annotated[int, About("Theirs that say so.")]
    others: Annotated[float, About("The share of the other guests who do.")]
    apartness: Annotated[float, About("The gap, in standard errors.")]


@dataclass(frozen=True)
class Traveller:
    id: str
    label: str
    reviews: int
    guest_score: float | None
    most_praised: Annotated[str | None, About("The aspect that they praise more than the other guests do.")]
    most_complained_of: Annotated[str | None, About("The one that they complain of more.")]
    differences: Annotated[list[Difference], About("The figures behind those two.")]


@dataclass(frozen=True)
class RoomType:
    name: str
    reviews: int
    guest_score: float | None


def travellers(data: Snapshot, hotel: Hotel, scores: Mapping[str, Score]) -> list[Traveller]:
    groups = count_reviews(data, hotel, *review_counts.c["party", "purpose"])
    said = data.rows(select(traveller_scores).where(traveller_scores.c.hotel_id == hotel.id))
    has_ageless_families = any(group.party == Party.FAMILY for group in groups)
    found = []
    for traveller, label in TRAVELLERS.items():
        who = members(traveller)
        scored = guest_score([group for group in groups if getattr(group, who.field) in who.values])
        differences = _set_apart([row for row in said if row.traveller == traveller], scores)
        aspects = {difference.polarity: difference.aspect for difference in differences}
        if scored.reviews and (traveller != Party.FAMILY or has_ageless_families):
            found.append(
                Traveller(
                    id=traveller,
                    label=label,
                    reviews=scored.reviews,
                    guest_score=scored.mean,
                    most_praised=aspects.get("positive"),
                    most_complained_of=aspects.get("negative"),
                    differences=differences,
                )
            )
    return found


def room_types(data: Snapshot, hotel: Hotel) -> list[RoomType]:
    query = (
        select(reviews.c.room_type, func.count().label("reviews"), func.avg(reviews.c.score).label("mean"))
        .where(reviews.c.hotel_id == hotel.id, reviews.c.room_type.is_not(None), ~reviews.c.is_repeat)
        .group_by(reviews.c.room_type)
        .order_by(func.count().desc(), reviews.c.room_type)
        .limit(ROOM_TYPES_SHOWN)
    )
    return [RoomType(row.room_type, row.reviews, row.mean and round(row.mean, 2)) for row in data.rows(query)]


def _differences(theirs: Sequence[Any], scores: Mapping[str, Score], polarity: Polarity) -> Iterator[Difference]:
    for row in theirs:
        if everyone := scores.get(row.aspect):
            is_praise = polarity == Polarity.POSITIVE
            said, by_all = (row.praise, everyone.praise) if is_praise else (row.complaints, everyone.complaints)
            others = Share(by_all - said, everyone.reviews - row.reviews)
            if apartness := verdicts.apartness(Share(said, row.reviews), others):
                side = polarity.name.lower()
                yield Difference(row.aspect, side, said, round(others.rate, 4), round(apartness, 2))


def _set_apart(theirs: Sequence[Any], scores: Mapping[str, Score]) -> list[Difference]:
    """The surest on each side. To say more of an aspect on both is only to care about it, so the less sure goes."""
    found = [*_differences(theirs, scores, Polarity.POSITIVE), *_differences(theirs, scores, Polarity.NEGATIVE)]
    chosen: list[Difference] = []
    for one in sorted(found, key=lambda one: (-one.apartness, one.aspect)):
        if all(one.aspect != other.aspect and one.polarity != other.polarity for other in chosen):
            chosen.append(one)
    return sorted(chosen, key=lambda one: one.polarity != "positive")
