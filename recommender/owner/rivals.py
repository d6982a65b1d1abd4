"""How a hotel stands against a few rivals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import Hotel, HotelFacts, find_hotel, hotels_in
from recommender.directory.scores import aspect_scores, hotel_scores
from recommender.domain import verdicts
from recommender.domain.answers import About
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import Score
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import OVERALL_WISH, Wish

MAX_RIVALS, USUAL_RIVALS = 5, 4
# What each difference counts as, in kilometres.
KM_PER_POINT, KM_PER_STAR, KM_PER_DOUBLED_PRICE, KM_IF_UNKNOWN = 1.0, 1.0, 1.5, 3.0


@dataclass(frozen=True)
class Rival(HotelFacts):
    distance_km: Annotated[float | None, About("Null where either position is unknown or doubtful.")]


@dataclass(frozen=True)
class RivalScore:
    score: Annotated[float | None, About("Null where too few guests spoke of it.")]
    verdict: Annotated[verdicts.Verdict | None, About("The rival's, against the owner's hotel.")]


@dataclass(frozen=True)
class Contest:
    id: str
    label: str
    own: float | None
    rivals: list[RivalScore]

    @property
    def won(self) -> int:
        return sum(rival.verdict == "behind" for rival in self.rivals)

    @property
    def lost(self) -> int:
        return sum(rival.verdict == "ahead" for rival in self.rivals)

    @property
    def is_mostly_won(self) -> bool:
        return 2 * self.won > len(self.rivals)

    @property
    def is_mostly_lost(self) -> bool:
        return 2 * self.lost > len(self.rivals)


@dataclass(frozen=True)
class Standing:
    rivals: list[Rival]
    contests: Annotated[list[Contest], About("Overall, and then each aspect, the most often lost first.")]


def likely_rivals(data: Snapshot, hotel: Hotel) -> list[Rival]:
    """Its city's other hotels, the nearest and most alike first. Those with few or only old reviews come last."""
    overall = aspect_scores(data, hotel.city, OVERALL)

    def unlikeness(other: Hotel) -> tuple[bool, float]:
        km = _km(hotel, other)
        apart = KM_IF_UNKNOWN if km is None else km
        apart += KM_PER_POINT * abs(overall[other.id].score - overall[hotel.id].score)
        if hotel.stars and other.stars:
            apart += KM_PER_STAR * abs(hotel.stars - other.stars)
        if hotel.price and other.price and hotel.currency and hotel.currency == other.currency:
            apart += KM_PER_DOUBLED_PRICE * abs(math.log2(other.price / hotel.price))
        return other.stale or other.reviews < verdicts.FEW_REVIEWS, apart

    others = (other for other in hotels_in(data, hotel.city).values() if other.id != hotel.id)
    return [rival_of(hotel, other) for other in sorted(others, key=unlikeness)[: 2 * MAX_RIVALS]]


def standing_of(data: Snapshot, hotel: Hotel, rival_ids: Sequence[int] | None = None) -> Standing:
    """Against the likeliest rivals, unless some are given."""
    if rival_ids is None:
        rivals = likely_rivals(data, hotel)[:USUAL_RIVALS]
    else:
        rivals = [rival_of(hotel, find_hotel(data, rival_id)) for rival_id in rival_ids]
    scores = hotel_scores(data, [hotel.id, *(rival.id for rival in rivals)])
    overall, *aspects = (
        _contest(wish, scores[hotel.id][wish.id], [scores[rival.id][wish.id] for rival in rivals])
        for wish in (OVERALL_WISH, *map(Wish.of, all_aspects(data).values()))
    )
    known = [contest for contest in aspects if contest.own is not None]
    return Standing(rivals, [overall, *sorted(known, key=lambda it: (not it.lost and not it.won, it.won - it.lost))])


def _contest(wish: Wish, own: Score, theirs: list[Score]) -> Contest:
    beats = verdicts.is_ahead_overall if wish == OVERALL_WISH else verdicts.is_ahead

    def told(score: Score) -> float | None:
        shown = wish.describe(score)
        return None if shown.thin or shown.lacking else shown.score

    rivals = [RivalScore(told(score), verdicts.verdict_among(score, [own], beats)) for score in theirs]
    return Contest(wish.id, wish.label, told(own), rivals)


def rival_of(hotel: Hotel, other: Hotel) -> Rival:
    km = _km(hotel, other)
    return Rival(**vars(other.facts()), distance_km=km and round(km, 2))


def _km(hotel: Hotel, other: Hotel) -> float | None:
    if hotel.approximate or other.approximate or not (hotel.position and other.position):
        return None
    return hotel.position.km_to(other.position)
