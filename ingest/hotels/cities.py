"""A hotel's city: from its city column, else its address, else the largest town near its coordinates."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from ingest.hotels.gazetteer import SAME_CITY_KM, Town, gazetteer, other_names
from ingest.hotels.spelling import words_of
from ingest.sources.fields import HotelFacts
from recommender.domain.geometry import Point
from recommender.domain.text import fold

UNKNOWN_CITY = "Unknown city"
LARGE_TOWN = 500_000  # inhabitants
LIKE_ITS_NAME = 50  # of 100: "Wien" stands for Vienna in a hotel's name, but "Lutèce" does not stand for Paris
_AFTER_POSTCODE = re.compile(r"(?<=\S \d{4})\s|(?<=\S \d{5})\s")


@dataclass(kw_only=True, eq=False)
class City:
    id: int
    name: str
    region: str | None = None
    country: str | None = None
    geoname_id: int | None = None
    centre: Point | None = None

    @property
    def is_known(self) -> bool:
        return self.name != UNKNOWN_CITY

    @cached_property
    def spellings(self) -> frozenset[str]:
        """Folded, as hotels' names and addresses may have it."""
        name, town = fold(self.name), gazetteer().by_id.get(self.geoname_id or 0)
        others = {fold(town.name), *other_names(town)} if town else set()
        alike = {other for other in others if " " not in other and fuzz.ratio(name, other) >= LIKE_ITS_NAME}
        return frozenset({name, *alike} if self.is_known else ())

    @cached_property
    def implied_words(self) -> frozenset[str]:
        """Those that say nothing more in an address of this city."""
        country = gazetteer().country_names.get(self.country or "", "")
        return frozenset(words_of(" ".join([*self.spellings, country])))


class CityIndex:
    def __init__(self, cities: Iterable[City]) -> None:
        self.by_id: dict[int, City] = {}
        self._by_name: dict[str, list[City]] = {}
        self._by_town: dict[int | None, City] = {}
        for city in cities:
            self._index(city)
        self._last_id = max(self.by_id, default=0)

    def unknown(self) -> City:
        return next(iter(self._by_name.get(fold(UNKNOWN_CITY), ())), None) or self._add(UNKNOWN_CITY)

    def of(self, hotel: HotelFacts) -> City:
        name, _, qualifier = (hotel.city or "").partition(",")
        country, state = _country_and_state(hotel, qualifier)
        if name := name.strip():
            name = name.title() if name.isupper() or name.islower() else name
            for city in self._by_name.get(fold(name), ()):
                if _fits(city, hotel.position, country, state):
                    return city
            town = gazetteer().named(name, hotel.position, country, state)
        else:
            town = self._locate(hotel, country)
            if not town and hotel.default_city:
                return self.of(hotel._replace(city=hotel.default_city, default_city=None))
            name = town.name if town else _town_before_country(hotel.address) or UNKNOWN_CITY
        if town:
            region = town.region if town.country == "US" else None
            return self._by_town.get(town.id) or self._add(
                name, region=region, country=town.country, geoname_id=town.id, centre=town.position
            )
        if name == UNKNOWN_CITY:
            return self.unknown()
        known = (city for city in self._by_name.get(fold(name), ()) if _fits(city, hotel.position, country, state))
        return next(known, None) or self._add(name, region=state, country=country, centre=hotel.position)

    def labels(self, served: Collection[int]) -> dict[int, str]:
        """Names that tell namesakes apart, among the cities that have hotels: "Portland, ME"."""
        labels = {}
        for of_one_name in self._by_name.values():
            namesakes = [city for city in of_one_name if city.id in served]
            taken = Counter[str]()
            for city in namesakes:
                qualifier = city.region or city.country
                label = f"{city.name}, {qualifier}" if len(namesakes) > 1 and qualifier else city.name
                taken[label] += 1
                labels[city.id] = label if taken[label] == 1 else f"{label} ({taken[label]})"
        return labels

    @staticmethod
    def _locate(hotel: HotelFacts, country: str | None) -> Town | None:
        world = gazetteer()
        address = _without_street(hotel.address or "", country)
        town = world.in_address(address, hotel.position, country)
        if not town and hotel.position:
            # The coordinates may be what is wrong, so a large town that the address names still wins.
            town = world.in_address(address, None, country)
            if not town or town.population < LARGE_TOWN:
                town = world.largest_near(hotel.position)
        return town

    def _add(
        self,
        name: str,
        *,
        region: str | None = None,
        country: str | None = None,
        geoname_id: int | None = None,
        centre: Point | None = None,
    ) -> City:
        self._last_id += 1
        city = City(id=self._last_id, name=name, region=region, country=country, geoname_id=geoname_id, centre=centre)
        self._index(city)
        return city

    def _index(self, city: City) -> None:
        self.by_id[city.id] = city
        self._by_name.setdefault(fold(city.name), []).append(city)
        self._by_town[city.geoname_id] = city


def _country_and_state(hotel: HotelFacts, qualifier: str) -> tuple[str | None, str | None]:
    if not (hotel.country or hotel.region or qualifier):
        return None, None  # without the gazetteer, which is slow to load
    world = gazetteer()
    state = world.state_code(hotel.region or qualifier)
    country = world.country_in_any_language(hotel.country) or ("US" if state else world.country_code(qualifier))
    return country, state if country == "US" else None


def _fits(city: City, position: Point | None, country: str | None, state: str | None) -> bool:
    if country and city.country and (country != city.country or (state and city.region and state != city.region)):
        return False
    if position and city.centre and not position.is_within(SAME_CITY_KM, city.centre):
        # Far off, it is a namesake if there is one there; else the coordinates are wrong.
        return bool(city.geoname_id) and not gazetteer().largest_near(position)
    return True


def _without_street(address: str, country: str | None) -> str:
    """Where another part names the town, since a street may be named after a larger one."""
    first, *rest = _parts(address)
    ending = re.split(r"\s\d+\s", first)[-1]  # as in "Via Roma 5 Milano, Lombardia"
    is_street = _town_before_country(address) and not gazetteer().named(ending, None, country, None)
    return ", ".join(rest) if is_street else address


def _parts(address: str) -> list[str]:
    """With no commas, a postcode still ends the street."""
    if "," in address:
        return address.split(",")
    street, *rest = _AFTER_POSTCODE.split(address, maxsplit=1)
    if not rest:
        return [street]
    town, _, last_word = rest[0].rpartition(" ")
    return [street, town, last_word] if gazetteer().country_code(last_word) else [street, *rest]


def _town_before_country(address: str | None) -> str | None:
    """A village too small for the gazetteer, as in "3 Mill Lane, Bibury, United Kingdom"."""
    parts = [" ".join(re.sub(r"\S*\d\S*", "", part).split()) for part in _parts(address or "")[1:]]
    world = gazetteer()
    towns = [part for part in parts if part and not world.country_code(part) and not world.state_code(part)]
    return towns[-1] if towns else None
