"""The stored hotels, fetched into an index as a run comes to need them."""

from collections.abc import Hashable
from functools import cache

from sqlalchemy import ColumnElement, Connection, bindparam, select

from ingest.hotels.cities import City, CityIndex
from ingest.hotels.descriptions import Description
from ingest.hotels.identity import HotelIndex
from ingest.hotels.matches import Match
from ingest.sources.fields import HotelFacts
from ingest.store.hotel_records import Record, load_records
from recommender.domain.geometry import point
from recommender.storage.hotel_marks import name_key
from recommender.storage.tables import hotel_records

_OF_REVIEWS = ~hotel_records.c.is_listed
_AT_ADDRESS = select(*hotel_records.c["city_id", "lat", "lng"]).where(
    hotel_records.c.name_key == bindparam("key"), hotel_records.c.address == bindparam("address")
)


class StoredHotels(HotelIndex):
    """Only reviews make a hotel known. Make a new one after records are deleted or moved."""

    def __init__(self, connection: Connection, cities: CityIndex) -> None:
        super().__init__()
        self._connection, self._cities = connection, cities
        self._fetched: set[Hashable] = set()
        self._namesakes = cache(self._load_namesakes)
        self._began_empty = connection.scalar(select(hotel_records.c.id).where(_OF_REVIEWS).limit(1)) is None

    def city_of(self, facts: HotelFacts) -> City | None:
        """The city that this name and address were given before. It spares a refresh the loading of the gazetteer."""
        if self._began_empty or not facts.address or facts.city or facts.country or facts.default_city:
            return None
        found = self._connection.execute(_AT_ADDRESS, {"key": name_key(facts.name), "address": facts.address})
        cities = (self._cities.by_id[row.city_id] for row in found.all() if point(row.lat, row.lng) == facts.position)
        return next((city for city in cities if city.is_known), None)

    def described_alike(self, description: Description, source_id: int) -> int | None:
        """The hotel that a file has described in just this way. It spares most refreshes the loading of any city."""
        if self._began_empty:
            return None
        namesakes = self._namesakes(name_key(description.name), description.city)
        alike = namesakes.get(description, [])
        hotel_ids = (record.hotel_id for records in namesakes.values() for record in records)
        if alike and (description.is_pinned or all(hotel_id == alike[0].hotel_id for hotel_id in hotel_ids)):
            return alike[0].hotel_id
        return next((record.hotel_id for record in alike if record.source_id == source_id), None)

    def matches(self, description: Description, source_id: int) -> list[Match]:
        self._fetch("city_id", description.city.id)
        self._fetch("name_key", name_key(description.name))
        if description.page_key:
            self._fetch("page_key", description.page_key)
        return super().matches(description, source_id)

    def fetch_hotel(self, hotel_id: int) -> dict[Description, int]:
        """Empty if it is gone."""
        if hotel_id not in self.hotels:
            self._fetch("hotel_id", hotel_id)
        return self.hotels.get(hotel_id, {})

    def _load_namesakes(self, key: str, city: City) -> dict[Description, list[Record]]:
        which = [_OF_REVIEWS, hotel_records.c.name_key == key]
        if city.is_known:
            which.append(hotel_records.c.city_id + 0 == city.id)  # the sum keeps the planner on the name
        namesakes: dict[Description, list[Record]] = {}
        for record in load_records(self._connection, self._cities, *which).values():
            namesakes.setdefault(record.description, []).append(record)
        return namesakes

    def _fetch(self, column: str, value: int | str) -> None:
        """Each hotel comes whole, with its descriptions in other words and cities."""
        if self._began_empty or (column, value) in self._fetched:
            return
        self._fetched.add((column, value))
        wanted = self._connection.scalars(select(hotel_records.c.hotel_id).where(_has(column, value))).all()
        if not self.hotels.keys() >= set(wanted):
            theirs = hotel_records.c.hotel_id.in_(select(hotel_records.c.hotel_id).where(_has(column, value)))
            for record in load_records(self._connection, self._cities, _OF_REVIEWS, theirs).values():
                assert record.hotel_id
                self.add(record.hotel_id, record.description, record.source_id)


def _has(column: str, value: int | str) -> ColumnElement[bool]:
    return (hotel_records.c[column] == value) & _OF_REVIEWS
