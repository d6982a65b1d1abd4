"""The places that a traveller can type: towns, districts, airports, stations and sights."""

import csv
import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

import airportsdata

from ingest.hotels.gazetteer import WELL_KNOWN, gazetteer, other_names
from recommender.domain.geometry import Point
from recommender.domain.text import fold

DISTRICT_KM = 15
AIRPORT_KM = 70

# Suggestions come in this order, lowest first.
_RANKS = {"city": 0, "sight": 10, "station": 10, "district": 10, "airport": 20, "suburb": 30, "town": 100}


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
        near = [c for c in self._by_degree.get(round(position.lat), ()) if position.is_within(km, c.centre)]
        return min(near, key=lambda city: position.km_to(city.centre), default=None)


def known_places(covered: Sequence[CoveredCity]) -> Iterator[Place]:
    world, coverage = gazetteer(), _Coverage(covered)
    towns = {town.id: town for town in world.towns}
    for city in covered:
        town = towns.pop(city.geoname_id or 0, None)
        names = _names(city.label, other_names(town) if town else ())
        yield Place(
            city.label, "city", world.country_names[town.country] if town else "", city.centre, city.id, 0, names
        )

    landmarks = list(_landmarks(coverage))
    yield from landmarks
    listed = {(place.city_id, name) for place in landmarks for name in place.search_names}
    for town in towns.values():
        if near := coverage.nearest(town.position, DISTRICT_KM):
            if (near.id, fold(town.name)) not in listed:
                yield Place(
                    town.name, "suburb", near.label, town.position, near.id, _RANKS["suburb"], _names(town.name)
                )
        else:
            country = world.country_names.get(town.country, "")
            within = f"{town.region}, {country}" if town.country == "US" else country
            names = {fold(town.name)} | (other_names(town) if town.population >= 2 * WELL_KNOWN else set())
            rank = _RANKS["town"] - round(5 * math.log10(town.population + 1))
            yield Place(town.name, "town", within, town.position, None, rank, names)

    for code, airport in airportsdata.load("IATA").items():
        position = Point(airport["lat"], airport["lon"])
        if (near := coverage.nearest(position, AIRPORT_KM)) and "Airport" in airport["name"]:
            rank = _RANKS["airport"] + (0 if fold(near.label) in fold(f"{airport['city']} {airport['name']}") else 20)
            yield Place(
                airport["name"], "airport", near.label, position, near.id, rank, _names(airport["name"], [code])
            )


def _landmarks(coverage: _Coverage) -> Iterator[Place]:
    for row in csv.DictReader(files("ingest.hotels").joinpath("landmarks.csv").read_text("utf-8").splitlines()):
        position = Point(float(row["lat"]), float(row["lng"]))
        if near := coverage.nearest(position, 2 * DISTRICT_KM):
            names = _names(row["name"], filter(None, row["also"].split("|")))
            yield Place(row["name"], row["kind"], near.label, position, near.id, _RANKS[row["kind"]], names)


def _names(name: str, others: Iterable[str] = ()) -> set[str]:
    """A name is found from any of its words: "Heathrow" finds London Heathrow Airport."""
    words = fold(name).split()
    return {" ".join(words[i:]) for i in range(len(words)) if i == 0 or len(words[i]) > 3} | set(map(fold, others))
