"""The places that a traveller can type: towns, districts, airports, stations and sights."""

import csv
import hashlib
import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

import airportsdata

from ingest.hotels.gazetteer import WELL_KNOWN, Town, gazetteer, names_in_other_scripts, other_names
from recommender.domain.geometry import Point
from recommender.domain.text import fold

DISTRICT_KM = 15
LANDMARK_KM = 40
AIRPORT_KM = 70

# Suggestions come in this order, lowest first.
_RANKS = {"city": 0, "sight": 10, "station": 10, "district": 10, "airport": 20, "suburb": 30, "town": 100}
_OTHER_AIRPORT_RANK = 40  # near the city, but named after another place
_LANDMARKS = files("ingest.hotels") / "landmarks.csv"


class CoveredCity(NamedTuple):
    id: int
    label: str
    geoname_id: int | None
    centre: Point


class Place(NamedTuple):
    name: str
    kind: str
    within: str
    position: Point
    city_id: int | None
    rank: int
    search_names: set[str]


class _Coverage:
    def __init__(self, cities: Sequence[CoveredCity]) -> None:
        self._by_degree: dict[int, list[CoveredCity]] = {}
        for city in cities:
            for offset in (-1, 0, 1):
                self._by_degree.setdefault(round(city.centre.lat) + offset, []).append(city)

    def nearest(self, position: Point, km: float) -> CoveredCity | None:
        near = [city for city in self._by_degree.get(round(position.lat), ()) if position.is_within(km, city.centre)]
        return min(near, key=lambda city: position.km_to(city.centre), default=None)


def known_places(covered: Sequence[CoveredCity]) -> Iterator[Place]:
    coverage = _Coverage(covered)
    towns = {town.id: town for town in gazetteer().towns}
    for city in covered:
        yield _city(city, towns.pop(city.geoname_id or 0, None))
    landmarks = list(_landmarks(coverage))
    yield from landmarks
    listed = {(place.city_id, name) for place in landmarks for name in place.search_names}
    for town in towns.values():
        near = coverage.nearest(town.position, DISTRICT_KM)
        if near is None:
            yield _distant_town(town)
        elif (near.id, fold(town.name)) not in listed:
            yield _place_near(near, town.name, "suburb", town.position)
    yield from _airports(coverage)


def landmarks_digest() -> str:
    return hashlib.sha256(_LANDMARKS.read_bytes()).hexdigest()


def _city(city: CoveredCity, town: Town | None) -> Place:
    return Place(
        name=city.label,
        kind="city",
        within=gazetteer().country_names[town.country] if town else "",
        position=city.centre,
        city_id=city.id,
        rank=_RANKS["city"],
        search_names=_names(city.label, [*other_names(town), *names_in_other_scripts(town)] if town else ()),
    )


def _distant_town(town: Town) -> Place:
    country = gazetteer().country_names.get(town.country, "")
    return Place(
        name=town.name,
        kind="town",
        within=f"{town.region}, {country}" if town.country == "US" else country,
        position=town.position,
        city_id=None,
        rank=_RANKS["town"] - round(5 * math.log10(town.population + 1)),
        search_names={fold(town.name)} | (other_names(town) if town.population >= 2 * WELL_KNOWN else set()),
    )


def _landmarks(coverage: _Coverage) -> Iterator[Place]:
    for row in csv.DictReader(_LANDMARKS.read_text("utf-8").splitlines()):
        position = Point(float(row["lat"]), float(row["lng"]))
        if near := coverage.nearest(position, LANDMARK_KM):
            yield _place_near(near, row["name"], row["kind"], position, also=filter(None, row["also"].split("|")))


def _airports(coverage: _Coverage) -> Iterator[Place]:
    for code, airport in airportsdata.load("IATA").items():
        position = Point(airport["lat"], airport["lon"])
        if (near := coverage.nearest(position, AIRPORT_KM)) and "Airport" in airport["name"]:
            place = _place_near(near, airport["name"], "airport", position, also=[code])
            is_the_citys_own = fold(near.label) in fold(f"{airport['city']} {airport['name']}")
            yield place if is_the_citys_own else place._replace(rank=_OTHER_AIRPORT_RANK)


def _place_near(city: CoveredCity, name: str, kind: str, position: Point, also: Iterable[str] = ()) -> Place:
    return Place(
        name=name,
        kind=kind,
        within=city.label,
        position=position,
        city_id=city.id,
        rank=_RANKS[kind],
        search_names=_names(name, also),
    )


def _names(name: str, others: Iterable[str]) -> set[str]:
    """A name is found from any of its words: "Heathrow" finds London Heathrow Airport."""
    words = fold(name).split()
    endings = {" ".join(words[start:]) for start, word in enumerate(words) if start == 0 or len(word) > 3}
    return endings | set(map(fold, others))
