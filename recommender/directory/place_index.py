"""The places in and around the covered cities, held in memory by the words that are their own."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import select

from recommender.directory.place_wording import Wording, folded_wording, wording
from recommender.domain.geometry import Point
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import place_names, places

CITY_KM = 30


@dataclass(frozen=True)
class KnownPlace:
    name: str
    kind: str
    within: str
    position: Point
    city_id: int | None  # the covered city that it is, or is near
    rank: int

    @classmethod
    def of(cls, row: Any) -> "KnownPlace":
        return cls(row.name, row.kind, row.within, Point(row.lat, row.lng), row.city_id, row.rank)

    def is_in(self, city: "KnownPlace") -> bool:
        """Heathrow is London's, even where Hounslow has hotels and is nearer."""
        return self.city_id == city.city_id or self.position.is_within(CITY_KM, city.position)


class Entry(NamedTuple):
    kinds: frozenset[str]  # that this name of it says
    place: KnownPlace


class InCity(NamedTuple):
    """A name without the city that stood before or after it."""

    name: Wording
    city: KnownPlace


class PlaceIndex:
    def __init__(self, rows: list[Any]) -> None:
        self.cities: dict[str, list[KnownPlace]] = defaultdict(list)  # by each name, in any language
        self.entries: dict[str, list[Entry]] = defaultdict(list)  # of the other places
        self.of_city: dict[int | None, list[Entry]] = defaultdict(list)
        named = list(_names(rows))
        self.city_by_id = {place.city_id: place for _, place in named if place.kind == "city"}
        self.airports = list(dict.fromkeys(place for _, place in named if place.kind == "airport"))
        for name, place in named:
            if place.kind == "city" and name.own and (not name.kinds or name == wording(place.name)):  # Mexico City
                self.cities[name.own].append(place)
        for name, place in named:
            if place.kind != "city":
                self._add(name, place)

    def without_city(self, name: Wording) -> Iterator[InCity]:
        """London Heathrow is Heathrow, in London. The longest city's name comes first."""
        words = name.own.split()
        for size in range(len(words), 0, -1):
            for city, rest in ((words[-size:], words[:-size]), (words[:size], words[size:])):
                for place in self.cities.get(" ".join(city), ()):
                    yield InCity(name._replace(own=" ".join(rest)), place)

    def _add(self, name: Wording, place: KnownPlace) -> None:
        entry = Entry(name.kinds, place)
        shorter = (found.name.own for found in self.without_city(name) if place.is_in(found.city))
        for own in {name.own, *filter(None, shorter)}:
            self.entries[own].append(entry)
        self.of_city[place.city_id].append(entry)


@remembered
def place_index(data: Snapshot) -> PlaceIndex:
    query = select(places, place_names.c.name.label("called")).join(place_names).where(places.c.city_id.is_not(None))
    return PlaceIndex(data.rows(query.order_by(places.c.rank, places.c.id, place_names.c.name)))


def _names(rows: list[Any]) -> Iterator[tuple[Wording, KnownPlace]]:
    """Without the endings that are stored for suggestions: "wharf", of Canary Wharf. An airport does go by them."""
    for _, group in groupby(rows, attrgetter("id")):
        names = list(group)
        place, whole = KnownPlace.of(names[0]), fold(names[0].name)
        for row in names:
            if place.kind == "airport" or not whole.endswith(f" {row.called}"):
                yield folded_wording(row.called), place
