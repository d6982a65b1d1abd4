"""Which hotels a search covers, and how far away they are."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from recommender.directory.cities import City, all_cities, find_city
from recommender.directory.hotels import Hotel, hotels_in
from recommender.domain.errors import UserError
from recommender.domain.geometry import InSpace, Point, km_between
from recommender.search.answers import AreaKind, FarArea, OtherCity, SearchedArea
from recommender.storage.snapshot import Snapshot, remembered

NEARBY_KM = 25  # with no hotel this near, a visitor is shown the nearest covered city instead
OTHER_CITIES = 12


@dataclass(slots=True)  # a search makes hundreds, and these are the quickest to make
class Candidate:
    hotel: Hotel
    km: float | None

    @property
    def sure_km(self) -> float | None:
        """A doubtful position may be kilometres out, so it makes no hotel the nearest, or within a radius."""
        return None if self.hotel.approximate else self.km


class _CityDistance(NamedTuple):
    city: City
    km: float | None

    def shown(self) -> OtherCity:
        return OtherCity(**vars(self.city.facts()), distance_km=self.km and round(self.km, 1))


@dataclass(frozen=True)
class Area:
    kind: AreaKind
    city: City
    cities: list[City]  # that the hotels can be in
    candidates: list[Candidate]  # before any radius is applied
    nearest_cities: list[OtherCity] = field(default_factory=list)  # for a far visitor

    def shown(self) -> SearchedArea:
        if self.kind != "far":
            return SearchedArea(self.kind, self.city.label)
        nearest, *others = self.nearest_cities
        return FarArea(self.kind, self.city.label, distance_km=nearest.distance_km, other_cities=others)


def find_area(data: Snapshot, city_name: str | None, near: Point | None, radius_km: float | None) -> Area:
    if near is not None and city_name is None:
        return _around(data, near, max(radius_km or 0, NEARBY_KM)) or _nearest_city(data, near)
    if city_name is not None and near is None:
        city = find_city(data, city_name)
        return Area("city", city, [city], _candidates(data, city, city.centre))
    raise UserError("Give either a city or a position to search near, or name a place in the words.")


def unknown_last(figure: float | None) -> float:
    """For sorting by distance or price."""
    return math.inf if figure is None else figure


def _around(data: Snapshot, near: Point, reach_km: float) -> Area | None:
    cities = all_cities(data).values()
    in_reach = [city for city in cities if city.centre and near.is_within(reach_km + city.reach_km, city.centre)]
    nearby = [
        candidate
        for city in in_reach
        for candidate in _candidates(data, city, near)
        if candidate.km is not None and candidate.km <= reach_km
    ]
    surely = [candidate for candidate in nearby if not candidate.hotel.approximate]
    if not surely:
        return None
    return Area("near", min(surely, key=lambda candidate: candidate.km or 0).hotel.city, in_reach, nearby)


def _nearest_city(data: Snapshot, near: Point) -> Area:
    cities = [_CityDistance(city, city.centre and near.km_to(city.centre)) for city in all_cities(data).values()]
    cities.sort(key=lambda away: unknown_last(away.km))
    # A hotel on the edge of a wide city can be nearer than any in the city whose centre is nearest.
    limit = unknown_last(cities[0].km) + cities[0].city.reach_km
    rivals = [away for away in cities if away.km is not None and away.km - away.city.reach_km <= limit] or cities[:1]
    candidates = {away: _candidates(data, away.city, near) for away in rivals}
    nearest = min(rivals, key=lambda away: min(unknown_last(candidate.sure_km) for candidate in candidates[away]))
    shown = [nearest, *(away for away in cities[: OTHER_CITIES + 1] if away is not nearest)][: OTHER_CITIES + 1]
    return Area("far", nearest.city, [nearest.city], candidates[nearest], [away.shown() for away in shown])


def _candidates(data: Snapshot, city: City, origin: Point | None) -> list[Candidate]:
    here = origin.in_space() if origin else None
    return [
        Candidate(hotel, km_between(here, there) if here and there else None) for hotel, there in _placed(data, city)
    ]


@remembered
def _placed(data: Snapshot, city: City) -> list[tuple[Hotel, InSpace | None]]:
    return [(hotel, hotel.position.in_space() if hotel.position else None) for hotel in hotels_in(data, city).values()]
