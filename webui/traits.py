"""What a page tells the browser of each hotel, so that it can suggest a wish without sending its lists anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommender.directory.cities import find_city
from recommender.directory.hotels import HotelFacts, hotels_in
from recommender.storage.snapshot import Snapshot
from recommender.wishes.distinctions import characters

MOST_MARKED = 3  # the best hotels stand out for nearly everything, so any three of them would share something


@dataclass(frozen=True)
class Trait:
    id: str
    label: str


@dataclass(frozen=True)
class Traits:
    """For static/js/taste.js. The most marked comes first."""

    good: list[Trait]
    bad: list[Trait]


def traits_of(data: Snapshot, shown: Sequence[HotelFacts]) -> dict[int, Traits]:
    hotels = [hotels_in(data, find_city(data, hotel.city))[hotel.id] for hotel in shown]
    return {
        hotel_id: Traits(
            good=[Trait(found.wish.id, found.wish.label) for found in character.distinctions[:MOST_MARKED]],
            bad=[Trait(wish.id, wish.label) for wish in character.weak_points],
        )
        for hotel_id, character in characters(data, hotels).items()
    }
