"""Which hotels a search covers, and how far away they are."""

from dataclasses import dataclass
from typing import Any

from recommender.directory.hotels import City, Hotel, all_cities, find_city, hotels_in
from recommender.domain.errors import UserError
from recommender.domain.geometry import InSpace, Point, km_between
from recommender.storage.snapshot import Snapshot, remembered

NEARBY_KM = 25  # with no hotel this near, a visitor is shown the nearest covered city instead
OTHER_CITIES = 12


@dataclass(frozen=True)
class Area:
    kind: str  # "city", "near", or "far": the nearest covered city to a visitor who is far from them all
    city: City | None
    cities: list[City]  # that the hotels can be in
    hotels: list[tuple[Hotel, float | None]]  # before any radius is applied
    others: list[tuple[City, float | None]]  # for a far visitor: every covered city, nearest first

    def as_json(self) -> dict[str, Any]:
        found = {"kind": self.kind, "city": self.city and self.city.label}
        if self.kind != "far":
            return found
        cities = [city.as_json() | {"distance_km": km and round(km, 1)} for city, km in self.others]
        return found | {"distance_km": cities[0]["distance_km"], "other_cities": cities[1:]}


def find_area(data: Snapshot, city_name: str | None, near: Point | None, radius_km: float | None) -> Area:
    if (city_name is None) == (near is None):
        raise UserError("Give either a city or a position to search near.")
    if near is None:
        city = find_city(data, city_name or "")
        return Area("city", city, [city], _distances(data, city, city.centre), [])

    reach = max(radius_km or 0, NEARBY_KM)
    cities = all_cities(data).values()
    in_reach = [city for city in cities if city.centre and near.is_within(reach + city.reach_km, city.centre)]
    nearby = [
        pair for city in in_reach for pair in _distances(data, city, near) if pair[1] is not None and pair[1] <= reach
    ]
    if nearby:
        return Area("near", min(nearby, key=lambda pair: pair[1] or 0)[0].city, in_reach, list(nearby), [])
    others = [(city, near.km_to(city.centre) if city.centre else None) for city in cities]
    others.sort(key=lambda pair: (pair[1] is None, pair[1]))
    nearest = others[0][0]
    return Area("far", nearest, [nearest], _distances(data, nearest, near), others[: OTHER_CITIES + 1])


def _distances(data: Snapshot, city: City, origin: Point | None) -> list[tuple[Hotel, float | None]]:
    here = origin.in_space() if origin else None
    return [(hotel, km_between(here, there) if here and there else None) for hotel, there in _placed(data, city)]


@remembered
def _placed(data: Snapshot, city: City) -> list[tuple[Hotel, InSpace | None]]:
    return [(hotel, hotel.position.in_space() if hotel.position else None) for hotel in hotels_in(data, city).values()]
