"""One hotel as the traveller's search sees it, and the hotels that might suit them better."""

from dataclasses import dataclass
from statistics import median

from recommender.directory.hotels import Hotel, hotels_in
from recommender.domain.verdicts import FEW_REVIEWS, NOTICEABLE
from recommender.hotel.alternatives import Alternative, alternatives, most_alike
from recommender.search.answers import Result
from recommender.search.chosen import Chosen, Judged
from recommender.search.settling import Settled
from recommender.storage.snapshot import Snapshot


@dataclass(frozen=True)
class BetterMatch:
    result: Result
    distance_km: float | None  # from the hotel


@dataclass(frozen=True)
class ForYou:
    judged: Judged
    better: list[BetterMatch]  # with a higher match or, where it fails a condition, meeting them all
    alternatives: list[Alternative]  # where there are none of those: for its weak point, and meeting every condition
    matches: dict[int, float]  # of the alternatives


def for_you(data: Snapshot, hotel: Hotel, settled: Settled, weak_point: str | None) -> ForYou:
    neighbours = list(hotels_in(data, hotel.city).values())
    chosen = Chosen(data, settled, neighbours)
    meeting = [other for other in neighbours if other.id != hotel.id and not chosen.unmet(other.id)]
    # To beat a very poor match is no recommendation.
    to_beat = max(chosen.match(hotel.id) + NOTICEABLE, median(chosen.match(other.id) for other in neighbours))

    def suits_better(other: Hotel) -> bool:
        is_higher = bool(settled.wishes) and chosen.match(other.id) > to_beat
        return other.reviews >= FEW_REVIEWS and (is_higher or bool(chosen.unmet(hotel.id)))

    alike = most_alike(data, hotel, filter(suits_better, meeting))
    judged, *others = chosen.judged([hotel.id, *(other.hotel.id for other in alike)])
    fixing = alternatives(data, hotel, weak_point, meeting) if weak_point and not alike else []
    return ForYou(
        judged=judged,
        better=[BetterMatch(other.result, found.km) for other, found in zip(others, alike, strict=True)],
        alternatives=fixing,
        matches={other.id: chosen.match(other.id) for other in fixing},
    )
