"""What sets a hotel apart in its city, as wishes that other hotels can be ranked on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import Hotel
from recommender.directory.mention_rates import having_rates
from recommender.directory.needs import NeedTally, all_needs, hotel_tallies
from recommender.directory.scores import hotel_scores
from recommender.domain import verdicts
from recommender.domain.scores import Score, Share
from recommender.domain.standing import MIN_CITY_HOTELS
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import Wish, wish_named


@dataclass(frozen=True)
class Distinction:
    wish: Wish
    said: Share  # the guests who praised the aspect, or who had the need
    usual: float | None  # that share in the city, if it has enough hotels
    lead: float


@dataclass(frozen=True)
class Character:
    distinctions: list[Distinction]  # the widest lead first
    weak_points: list[Wish]


def characters(data: Snapshot, hotels: Sequence[Hotel]) -> dict[int, Character]:
    """By hotel."""
    ids = [hotel.id for hotel in hotels]
    stored, tallies = hotel_scores(data, ids), hotel_tallies(data, ids, list(all_needs(data)))
    aspects = [aspect for aspect in all_aspects(data) if not wish_named(data, aspect).need]

    def character(hotel: Hotel) -> Character:
        scores = {aspect: stored[hotel.id][aspect] for aspect in aspects}
        needs = {need: tally for (hotel_id, need), tally in tallies.items() if hotel_id == hotel.id}
        found = [*_on_aspects(data, scores), *_on_needs(data, hotel, needs)]
        return Character(
            distinctions=sorted(found, key=lambda distinction: (-distinction.lead, distinction.wish.id)),
            weak_points=[wish_named(data, aspect) for aspect in verdicts.weak_points(scores)],
        )

    return {hotel.id: character(hotel) for hotel in hotels}


def _on_aspects(data: Snapshot, scores: Mapping[str, Score]) -> Iterator[Distinction]:
    for aspect, lead in verdicts.distinctions(scores).items():
        score = scores[aspect]
        yield Distinction(wish_named(data, aspect), score.praising, score.usual.praise if score.usual else None, lead)


def _on_needs(data: Snapshot, hotel: Hotel, tallies: Mapping[str, NeedTally]) -> Iterator[Distinction]:
    for need, tally in tallies.items():
        if tally.status == "has" and (wish := wish_named(data, need)).need:
            had = Share(tally.has, hotel.reviews)
            usual = having_rates(data, hotel.city)[need] if hotel.city.hotels >= MIN_CITY_HOTELS else None
            if lead := verdicts.need_distinction(had, tally.praise, tally.complaints, usual):
                yield Distinction(wish, had, usual, lead)
