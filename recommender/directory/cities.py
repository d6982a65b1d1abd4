"""The cities that have hotels."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from sqlalchemy import select

from recommender.domain.errors import NotFoundError, UserError
from recommender.domain.geometry import Point, point
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import cities, place_names, places

CITIES_OFFERED = 12


@dataclass(frozen=True)
class CityFacts:
    name: str
    hotels: int
    lat: float | None
    lng: float | None


class City(NamedTuple):
    id: int
    name: str
    label: str  # tells namesakes apart
    centre: Point | None
    reach_km: float  # from its centre to its furthest hotel
    hotels: int

    def facts(self) -> CityFacts:
        lat, lng = self.centre or (None, None)
        return CityFacts(name=self.label, hotels=self.hotels, lat=lat, lng=lng)


@remembered
def all_cities(data: Snapshot) -> dict[int, City]:
    """Largest first."""
    rows = data.rows(select(cities).where(cities.c.hotels > 0).order_by(cities.c.hotels.desc(), cities.c.id))
    return {
        row.id: City(row.id, row.name, row.label, point(row.lat, row.lng), row.reach_km, row.hotels) for row in rows
    }


def list_cities(data: Snapshot) -> list[CityFacts]:
    return [city.facts() for city in all_cities(data).values()]


def find_city(data: Snapshot, name: str) -> City:
    """By its label, its name, or its name in another language."""
    found = _cities_by_name(data).get(fold(name)) or _by_foreign_name(data, name)
    found = [city for city in found if city.label == name] or found
    if len(found) > 1:
        raise UserError(f"There is more than one {name}. Choose from: {'; '.join(city.label for city in found)}.")
    if not found:
        labels = [city.label for city in all_cities(data).values()]
        offered = get_close_matches(name.title(), labels) or labels[:CITIES_OFFERED]
        raise NotFoundError(f"There are no hotels in '{name}'. Try {', '.join(offered)}.")
    return found[0]


@remembered
def _cities_by_name(data: Snapshot) -> dict[str, list[City]]:
    by_name: dict[str, list[City]] = {}
    for city in all_cities(data).values():
        for name in {fold(city.name), fold(city.label)}:
            by_name.setdefault(name, []).append(city)
    return by_name


def _by_foreign_name(data: Snapshot, name: str) -> list[City]:
    query = select(places.c.city_id).join(place_names).where(place_names.c.name == fold(name), places.c.kind == "city")
    return [all_cities(data)[row.city_id] for row in data.rows(query)]
