"""All that guests said of one hotel."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median
from typing import Annotated

from recommender.directory.alerts import Alert, alerts_of
from recommender.directory.aspects import all_aspects
from recommender.directory.cities import City
from recommender.directory.hotels import Hotel, HotelFacts
from recommender.directory.need_evidence import HotelNeed, needs_of
from recommender.directory.needs import all_needs
from recommender.directory.quotes import QuoteBook, Quotes
from recommender.directory.scores import aspect_scores, hotel_scores
from recommender.domain import verdicts
from recommender.domain.answers import About
from recommender.domain.scores import AspectScore
from recommender.hotel.alternatives import Alternative, alternatives
from recommender.hotel.guests import RoomType, Traveller, room_types, travellers
from recommender.hotel.quarters import Quarter, quarters
from recommender.hotel.summary import Summary, summary
from recommender.hotel.terms import NamedTerms, named_terms
from recommender.storage.snapshot import Snapshot, remembered
from recommender.wishes.wish import OVERALL_WISH, Wish

STRENGTHS_SHOWN = 3
PROFILES_KEPT = 200


@dataclass(frozen=True)
class ProfileScore(AspectScore):
    city_median: float
    quotes: Quotes


@dataclass(frozen=True)
class Opinions:
    """Summed over the aspects. A review counts once for each."""

    praise: int
    neutral: int
    complaints: int

    @property
    def total(self) -> int:
        return self.praise + self.neutral + self.complaints


@dataclass(frozen=True)
class Profile(HotelFacts):
    first_review: date | None
    summary: Summary
    overall: ProfileScore
    aspects: dict[str, ProfileScore]
    needs: dict[str, HotelNeed]
    alerts: list[Alert]
    opinions: Opinions
    strengths: Annotated[list[str], About("Aspects' ids, best first.")]
    weak_point: str | None
    terms: NamedTerms
    quarters: list[Quarter]
    travellers: list[Traveller]
    room_types: list[RoomType]
    alternatives: Annotated[list[Alternative], About("Similar hotels nearby that fix the weak point.")]
    refresh: int


def hotel_profile(data: Snapshot, hotel: Hotel, languages: Sequence[str] = ()) -> Profile:
    """Kept until the next refresh, since every filter and page of a hotel's reviews asks again."""
    kept, key = _kept_profiles(data), (hotel.id, tuple(languages))
    if (profile := kept.get(key)) is None:
        if len(kept) >= PROFILES_KEPT:
            kept.clear()
        profile = kept[key] = _profile(data, hotel, languages)
    return profile


@remembered
def _kept_profiles(data: Snapshot) -> dict[tuple[int, tuple[str, ...]], Profile]:
    """One entry of the snapshot's memory, so that a crawl of the hotels does not push the cities out of it."""
    return {}


def _profile(data: Snapshot, hotel: Hotel, languages: Sequence[str]) -> Profile:
    wishes = [Wish.of(aspect) for aspect in all_aspects(data).values()]
    stored, book = hotel_scores(data, [hotel.id])[hotel.id], QuoteBook(data, [hotel.id], wishes, languages)
    scores = {wish.id: stored[wish.id] for wish in wishes}
    weak_point, guests = next(iter(verdicts.weak_points(scores)), None), travellers(data, hotel, scores)

    def entry(wish: Wish) -> ProfileScore:
        return ProfileScore(
            **vars(wish.describe(stored[wish.id])),
            city_median=_city_median(data, hotel.city, wish.id),
            quotes=book.both(hotel.id, wish.id),
        )

    return Profile(
        **vars(hotel.facts()),
        first_review=hotel.first_review,
        summary=summary(data, hotel, scores, guests),
        overall=entry(OVERALL_WISH),
        aspects={wish.id: entry(wish) for wish in wishes},
        needs=needs_of(data, [hotel.id], list(all_needs(data).values()), languages)[hotel.id],
        alerts=alerts_of(data, [hotel.id], languages)[hotel.id],
        opinions=Opinions(
            praise=sum(score.praise for score in scores.values()),
            neutral=sum(score.neutral for score in scores.values()),
            complaints=sum(score.complaints for score in scores.values()),
        ),
        strengths=verdicts.strengths(scores)[:STRENGTHS_SHOWN],
        weak_point=weak_point,
        terms=named_terms(data, hotel),
        quarters=quarters(data, hotel),
        travellers=guests,
        room_types=room_types(data, hotel),
        alternatives=alternatives(data, hotel, weak_point) if weak_point else [],
        refresh=data.run_id,
    )


@remembered
def _city_median(data: Snapshot, city: City, aspect: str) -> float:
    return round(median(score.score for score in aspect_scores(data, city, aspect).values()), 2)
