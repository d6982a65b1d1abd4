"""A hotel is the same hotel across files and spellings, and namesakes stay apart."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ingest.hotels.cities import City, CityIndex
from ingest.hotels.names import loose_key, name_keys
from ingest.sources.fields import HotelFacts
from recommender.domain.geometry import Point
from recommender.domain.text import fold

SAME_BUILDING_KM = 0.15
SAME_DISTRICT_KM = 1.5
_POSTCODES = (
    re.compile(r"\b([A-Z]{1,2}\d[A-Z\d]?) ?\d[A-Z]{2}\b"),  # British: the outward half is the district
    re.compile(r"(?<=[ ,])(\d{4,6})\b(?!.*\b\d{4,6}\b)"),
)


@dataclass(kw_only=True)
class Hotel:
    id: int
    city: City
    name: str
    address: str | None
    postcode: str | None
    position: Point | None  # as the file gave it


class AmbiguousHotelError(Exception):
    pass


class HotelIndex:
    def __init__(self, cities: CityIndex, hotels: Iterable[Hotel]) -> None:
        self.cities = cities
        self.hotels = list(hotels)
        self._by_key: dict[str, list[Hotel]] = {}
        self._by_loose_key: dict[str, list[Hotel]] = {}
        self._resolved: dict[HotelFacts, Hotel] = {}
        for hotel in self.hotels:
            self._index(hotel)

    def of(self, facts: HotelFacts) -> Hotel:
        hotel = self._resolved.get(facts)
        if hotel is None:
            hotel = self._resolved[facts] = self._resolve(facts)
        return hotel

    def _resolve(self, facts: HotelFacts) -> Hotel:
        new = Hotel(
            id=len(self.hotels) + 1,
            city=self.cities.of(facts),
            name=facts.name,
            address=facts.address,
            postcode=_postcode(f" {facts.postcode}" if facts.postcode else facts.address or "") or facts.postcode,
            position=facts.position,
        )
        matches = self._matches(new)
        if len(matches) > 1:
            places = "; ".join(hotel.address or hotel.city.name for hotel in matches[:3])
            raise AmbiguousHotelError(
                f"{len(matches)} hotels are named {new.name} ({places}), and it gives no city or address to choose by"
            )
        if not matches:
            self.hotels.append(new)
            self._index(new)
            return new
        hotel = matches[0]
        hotel.address, hotel.postcode = hotel.address or new.address, hotel.postcode or new.postcode
        hotel.position = hotel.position or new.position
        hotel.city = hotel.city if hotel.city.is_known else new.city
        return hotel

    def _matches(self, new: Hotel) -> list[Hotel]:
        """The first hotel of a like name that is surely at the same place, or else every namesake that may be."""
        by_id = {hotel.id: hotel for key in name_keys(new.name) for hotel in self._by_key.get(key, ())}
        namesakes = [by_id[hotel_id] for hotel_id in sorted(by_id)]
        for hotel in namesakes + self._by_loose_key.get(loose_key(new.name), []):
            if _same_place(hotel, new):
                return [hotel]
        return [hotel for hotel in namesakes if _same_place(hotel, new) is None]

    def _index(self, hotel: Hotel) -> None:
        for key in name_keys(hotel.name):
            self._by_key.setdefault(key, []).append(hotel)
        self._by_loose_key.setdefault(loose_key(hotel.name), []).append(hotel)


def _same_place(one: Hotel, other: Hotel) -> bool | None:
    """None where nothing speaks either way."""
    km = one.position.km_to(other.position) if one.position and other.position else None
    if km is not None and km <= SAME_BUILDING_KM:
        return True
    if one.city.is_known and other.city.is_known and one.city is not other.city:
        return False
    if one.address and other.address:
        number = _house_number(one.address)
        same_door = bool(number) and number == _house_number(other.address) and one.postcode == other.postcode
        return same_door or _same_address(one.address, other.address)
    if one.postcode and other.postcode and one.postcode != other.postcode:
        return False
    return None if km is None else km <= SAME_DISTRICT_KM


def _same_address(one: str, other: str) -> bool:
    """One may leave out the district or the country, but the house numbers agree and so do nearly all words."""
    shorter, longer = sorted((set(fold(one).split()), set(fold(other).split())), key=len)
    same_number = _house_number(one) == _house_number(other)
    return shorter <= longer or (same_number and len(shorter & longer) >= 0.75 * len(shorter))


def _house_number(address: str) -> str | None:
    found = re.search(r"^\d+|\b\d{1,3}\b", address)
    return found[0] if found else None


def _postcode(address: str) -> str | None:
    return next((found[1] for pattern in _POSTCODES if (found := pattern.search(address.upper()))), None)
