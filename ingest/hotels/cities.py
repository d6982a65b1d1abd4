"""A hotel's city: from its city column, else its address, else the largest town near its coordinates."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ingest.hotels.gazetteer import SAME_CITY_KM, Town, gazetteer
from ingest.sources.fields import HotelFacts
from recommender.domain.geometry import Point
from recommender.domain.text import fold

UNKNOWN_CITY = "Unknown city"
LARGE_TOWN = 500_000  # inhabitants


@dataclass(kw_only=True)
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


class CityIndex:
    def __init__(self, cities: Iterable[City]) -> None:
        self.cities = list(cities)
        self._by_name: dict[str, list[City]] = {}
        self._by_town: dict[int | None, City] = {}
        for city in self.cities:
            self._index(city)

    def of(self, hotel: HotelFacts) -> City:
        world = gazetteer()
        name, _, qualifier = (hotel.city or "").partition(",")
        state = world.state_code(hotel.region or qualifier)
        country = world.country_code(hotel.country) or ("US" if state else world.country_code(qualifier))
        state = state if country == "US" else None
        if name := name.strip():
            name = name.title() if name.isupper() or name.islower() else name
            for city in self._by_name.get(fold(name), ()):
                if _fits(city, hotel.position, country, state):
                    return city
            town = world.named(name, hotel.position, country, state)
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
            return next(iter(self._by_name.get(fold(name), ())), None) or self._add(name)
        known = (city for city in self._by_name.get(fold(name), ()) if _fits(city, hotel.position, country, state))
        return next(known, None) or self._add(name, region=state, country=country, centre=hotel.position)

    def labels(self) -> dict[int, str]:
        """Names that tell namesakes apart: "Portland, ME"."""
        labels = {}
        for namesakes in self._by_name.values():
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
        address = hotel.address or ""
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
        city = City(
            id=len(self.cities) + 1, name=name, region=region, country=country, geoname_id=geoname_id, centre=centre
        )
        self.cities.append(city)
        self._index(city)
        return city

    def _index(self, city: City) -> None:
        self._by_name.setdefault(fold(city.name), []).append(city)
        self._by_town[city.geoname_id] = city


def _fits(city: City, position: Point | None, country: str | None, state: str | None) -> bool:
    if country and city.country and (country != city.country or (state and city.region and state != city.region)):
        return False
    if position and city.centre and not position.is_within(SAME_CITY_KM, city.centre):
        # Far off, it is a namesake if there is one there; else the coordinates are wrong.
        return bool(city.geoname_id) and not gazetteer().largest_near(position)
    return True


def _town_before_country(address: str | None) -> str | None:
    """A village too small for the gazetteer, as in "3 Mill Lane, Bibury, United Kingdom"."""
    parts = [" ".join(re.sub(r"\S*\d\S*", "", part).split()) for part in (address or "").split(",")[1:]]
    world = gazetteer()
    towns = [part for part in parts if part and not world.country_code(part) and not world.state_code(part)]
    return towns[-1] if towns else None
