"""Similar hotels nearby that do better on one hotel's weak point."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import Hotel, HotelFacts, hotels_in
from recommender.directory.scores import aspect_scores
from recommender.domain.answers import About
from recommender.domain.geometry import Point
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import AspectScore
from recommender.domain.verdicts import does_better
from recommender.search.area import Candidate
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import Wish

SHOWN = 3
NEARBY_KM = 5
KM_PER_POINT = 2.5  # most hotels have no price, so a like overall level is the best sign of a like class


@dataclass(frozen=True)
class Alternative(HotelFacts):
    distance_km: Annotated[float | None, About("Null where the hotel's own position is missing or doubtful.")]
    overall: float
    aspect: AspectScore


def alternatives(data: Snapshot, hotel: Hotel, aspect: str, among: Iterable[Hotel] | None = None) -> list[Alternative]:
    wish = Wish.of(all_aspects(data)[aspect])
    scores, overall = aspect_scores(data, hotel.city, aspect), aspect_scores(data, hotel.city, OVERALL)
    others = hotels_in(data, hotel.city).values() if among is None else among
    return [
        Alternative(
            **vars(other.hotel.facts()),
            distance_km=other.km and round(other.km, 2),
            overall=overall[other.hotel.id].score,
            aspect=wish.describe(scores[other.hotel.id]),
        )
        for other in most_alike(data, hotel, (one for one in others if does_better(scores[one.id], scores[hotel.id])))
    ]


def most_alike(data: Snapshot, hotel: Hotel, others: Iterable[Hotel]) -> list[Candidate]:
    """Of some hotels in its city. For a hotel whose position cannot be trusted, anywhere in that city will do."""
    overall = aspect_scores(data, hotel.city, OVERALL)

    def unlikeness(other: Candidate) -> float:
        return (other.km or 0) + KM_PER_POINT * abs(overall[other.hotel.id].score - overall[hotel.id].score)

    here = _trusted_position(hotel)
    candidates = _nearby(here, others) if here else [Candidate(other, None) for other in others]
    return sorted(candidates, key=unlikeness)[:SHOWN]


def _nearby(here: Point, others: Iterable[Hotel]) -> list[Candidate]:
    distances = ((other, here.km_to(there)) for other in others if (there := _trusted_position(other)))
    return [Candidate(other, km) for other, km in distances if km <= NEARBY_KM]


def _trusted_position(hotel: Hotel) -> Point | None:
    return None if hotel.approximate else hotel.position
