"""Finding hotels by name. `hotel_called` is for a command's HOTEL, where a wrong guess changes nothing."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from recommender.directory.cities import City, all_cities
from recommender.directory.hotels import Hotel, HotelFacts, current_id, hotels_in
from recommender.directory.name_index import Fit, Named, NameIndex
from recommender.domain.answers import About
from recommender.domain.errors import NotFoundError, UserError
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered

MAX_CHARACTERS = 200
MAX_LIMIT = 100
OFFERED = 5

Match = Literal["exact", "partial", "close"]
_BEST_FIRST: list[Match] = ["exact", "partial", "close"]
_ABOUT_MATCH = "exact: its whole name, in any order. partial: some of it. close: misspelt, or with other words."


@dataclass(frozen=True)
class NamedHotel(HotelFacts):
    match: Annotated[Match, About(_ABOUT_MATCH)]


@dataclass(frozen=True)
class NamedHotels:
    total: int
    hotels: list[NamedHotel]


class Namesake(NamedTuple):
    hotel: Hotel
    fit: Fit

    @property
    def match(self) -> Match:
        if not self.fit.is_as_spelt:
            return "close"
        return "exact" if self.fit.typed == self.fit.named == 1 else "partial"


def search_hotels(data: Snapshot, typed: str, city: City | None = None, limit: int = 10) -> NamedHotels:
    found = namesakes(data, typed, city)
    return NamedHotels(len(found), [NamedHotel(**vars(one.hotel.facts()), match=one.match) for one in found[:limit]])


def hotel_called(data: Snapshot, wanted: str) -> Hotel:
    """By id, or by a name that leaves no doubt. A hotel can be named 41; id:41 and name:41 settle that."""
    only_by, _, value = wanted.partition(":") if wanted.startswith(("id:", "name:")) else ("", "", wanted)
    found = [] if only_by == "id" else namesakes(data, value)
    by_id = [] if only_by == "name" else _with_id(data, value)
    choices = by_id + [one.hotel for one in found if fold(one.hotel.name) == value and one.hotel not in by_id]
    if not choices and not value.isdecimal():  # a number that is no id is not the beginning of a name either
        choices = [one.hotel for one in likeliest(found, value)]
    if len(choices) == 1:
        return choices[0]
    if choices:
        raise UserError(f"'{wanted}' fits {len(choices)} hotels. Give one of these instead: {_listed(choices)}.")
    raise NotFoundError(f"There is no hotel '{wanted}'. {did_you_mean(data, value if only_by != 'id' else '')}")


def did_you_mean(data: Snapshot, typed: str) -> str:
    """For a command that did not find the hotel."""
    alike = [one.hotel for one in namesakes(data, typed[:MAX_CHARACTERS])]
    return f"Did you mean {_listed(alike)}?" if alike else "`staymatch hotels NAME` looks one up."


def namesakes(data: Snapshot, typed: str, city: City | None = None) -> list[Namesake]:
    """Best first. Where some names have the words as they were typed, no other is guessed at."""
    if len(typed) > MAX_CHARACTERS:
        raise UserError(f"A hotel is found by at most {MAX_CHARACTERS} characters of its name.")
    hotels = _all_hotels(data)
    found = [Namesake(hotels[key], fit) for key, fit in _index(data).fits(typed).items()]
    found = [one for one in found if city is None or one.hotel.city == city]
    found = [one for one in found if one.fit.is_whole] or found
    if any(one.fit.typed == 1 for one in found):
        found = [one for one in found if one.fit.is_as_spelt]
    written = fold(typed)

    def order(one: Namesake) -> tuple[float, ...]:
        is_as_written = fold(one.hotel.name) == written
        return -is_as_written, _BEST_FIRST.index(one.match), -one.fit.typed, -one.fit.named, -one.hotel.reviews

    return sorted(found, key=lambda one: (order(one), one.hotel.id))


def likeliest(found: list[Namesake], typed: str) -> list[Namesake]:
    """Those that it could fairly be taken for. A name that lacks one of the typed words is not among them."""
    whole = [one for one in found if one.fit.is_whole]
    best = max((one.fit.typed for one in whole), default=0)
    return (
        [one for one in whole if fold(one.hotel.name) == fold(typed)]
        or [one for one in whole if one.fit.named == 1 and one.fit.typed == best]
        or [one for one in whole if one.fit.typed == 1]
        or whole
    )


def _with_id(data: Snapshot, written: str) -> list[Hotel]:
    hotel = _all_hotels(data).get(current_id(data, int(written))) if re.fullmatch("[0-9]{1,10}", written) else None
    return [hotel] if hotel else []


def _listed(hotels: list[Hotel]) -> str:
    shown = [f"id:{hotel.id} ({hotel.name}, {hotel.address or hotel.city.label})" for hotel in hotels[:OFFERED]]
    return "; ".join(shown) + (f"; or one of {len(hotels) - OFFERED} more" if len(hotels) > OFFERED else "")


@remembered
def _all_hotels(data: Snapshot) -> dict[int, Hotel]:
    return {key: hotel for city in all_cities(data).values() for key, hotel in hotels_in(data, city).items()}


@remembered
def _index(data: Snapshot) -> NameIndex:
    return NameIndex({key: Named(hotel.name, hotel.city.name) for key, hotel in _all_hotels(data).items()})
