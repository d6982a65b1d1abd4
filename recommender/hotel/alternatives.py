"""Similar hotels nearby that do better on one hotel's weak point."""

from typing import Any

from recommender.directory.hotels import Hotel, all_aspects, hotels_in
from recommender.directory.scores import aspect_scores, clearly_better
from recommender.domain.reviews import OVERALL
from recommender.search.explanation import FEW_REVIEWS, describe
from recommender.search.matching import meets
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import Wish

SHOWN = 3
NEARBY_KM = 5
KM_PER_POINT = 2.5  # without prices, a like overall level is the best sign of a like class of hotel


def alternatives(data: Snapshot, hotel: Hotel, aspect: str) -> list[dict[str, Any]]:
    wish = Wish.of(all_aspects(data)[aspect])
    scores, overall = (aspect_scores(data, hotel.city, name) for name in (aspect, OVERALL))
    found = []
    for other in hotels_in(data, hotel.city).values():
        fixes_it = clearly_better(scores[other.id], scores[hotel.id]) and meets(wish, scores[other.id])
        km = hotel.position.km_to(other.position) if hotel.position and other.position else None
        if fixes_it and other.reviews >= FEW_REVIEWS and (not hotel.position or (km is not None and km <= NEARBY_KM)):
            unlikeness = (km or 0) + KM_PER_POINT * abs(overall[other.id].score - overall[hotel.id].score)
            found.append((unlikeness, other.id, other, km))
    return [
        other.as_json()
        | {
            "distance_km": km and round(km, 2),
            "overall": overall[other.id].score,
            "aspect": describe(wish, scores[other.id]),
        }
        for *_, other, km in sorted(found)[:SHOWN]
    ]
