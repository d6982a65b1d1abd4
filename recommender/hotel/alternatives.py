"""Similar hotels nearby that do better on one hotel's weak point."""

from dataclasses import dataclass

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import Hotel, HotelFacts, hotels_in
from recommender.directory.scores import aspect_scores
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import AspectScore
from recommender.domain.verdicts import does_better
from recommender.search.area import Candidate
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import Wish

SHOWN = 3
NEARBY_KM = 5
KM_PER_POINT = 2.5  # without prices, a like overall level is the best sign of a like class of hotel


@dataclass(frozen=True)
class Alternative(HotelFacts):
    distance_km: float | None
    overall: float
    aspect: AspectScore


def alternatives(data: Snapshot, hotel: Hotel, aspect: str) -> list[Alternative]:
    wish = Wish.of(all_aspects(data)[aspect])
    scores, overall = aspect_scores(data, hotel.city, aspect), aspect_scores(data, hotel.city, OVERALL)

    def unlikeness(other: Candidate) -> float:
        return (other.km or 0) + KM_PER_POINT * abs(overall[other.hotel.id].score - overall[hotel.id].score)

    better = [
        other for other in hotels_in(data, hotel.city).values() if does_better(scores[other.id], scores[hotel.id])
    ]
    return [
        Alternative(
            **vars(other.hotel.facts()),
            distance_km=other.km and round(other.km, 2),
            overall=overall[other.hotel.id].score,
            aspect=wish.describe(scores[other.hotel.id]),
        )
        for other in sorted(_nearby(hotel, better), key=unlikeness)[:SHOWN]
    ]


def _nearby(hotel: Hotel, others: list[Hotel]) -> list[Candidate]:
    """For a hotel that is not on the map, anywhere in its city will do."""
    if not hotel.position:
        return [Candidate(other, None) for other in others]
    distances = ((other, hotel.position.km_to(other.position)) for other in others if other.position)
    return [Candidate(other, km) for other, km in distances if km <= NEARBY_KM]
