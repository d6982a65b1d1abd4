"""Loading and saving hotels and cities."""

from typing import Any

from sqlalchemy import Connection, Table, bindparam, func, select

from ingest.hotels.cities import City, CityIndex
from ingest.hotels.identity import Hotel, HotelIndex
from ingest.hotels.positions import stray_hotels
from recommender.domain.geometry import Point, middle, point
from recommender.storage.tables import cities, hotels, reviews


class HotelStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        known = {
            row.id: City(row.id, row.name, row.region, row.country, row.geoname_id, point(row.lat, row.lng))
            for row in connection.execute(select(cities).order_by(cities.c.id))
        }
        rows = connection.execute(select(hotels).order_by(hotels.c.id)).all()
        stored = [
            Hotel(row.id, known[row.city_id], row.name, row.address, row.postcode, point(row.given_lat, row.given_lng))
            for row in rows
        ]
        self.index = HotelIndex(CityIndex(known.values()), stored)
        self.corrections = {row.id: Point(row.lat, row.lng) for row in rows if row.corrected}
        self._saved_cities, self._saved_hotels = len(known), len(rows)

    def insert_new(self) -> None:
        """Make room for the reviews that point to them. `save` fills in the rest."""
        new_cities = self.index.cities.cities[self._saved_cities :]
        new_hotels = self.index.hotels[self._saved_hotels :]
        for city in new_cities:
            facts = {"region": city.region, "country": city.country, "geoname_id": city.geoname_id}
            row = {"id": city.id, "name": city.name, "label": city.name, "reach_km": 0, "hotels": 0}
            self._connection.execute(cities.insert(), row | facts)
        if new_hotels:
            blank = {"approximate": False, "corrected": False, "reviews": 0}
            rows = [{"id": hotel.id, "city_id": hotel.city.id, "name": hotel.name} | blank for hotel in new_hotels]
            self._connection.execute(hotels.insert(), rows)
        self._saved_cities += len(new_cities)
        self._saved_hotels += len(new_hotels)

    def save(self) -> None:
        self.insert_new()
        position_of = {hotel.id: hotel.position for hotel in self.index.hotels if hotel.position} | self.corrections
        strays = stray_hotels(self.index.hotels, position_of) - self.corrections.keys()
        totals = self._review_totals()
        no_reviews = {"reviews": 0, "guest_score": None, "first_review": None, "last_review": None}
        rows = [
            {"key": hotel.id, "city_id": hotel.city.id, "address": hotel.address, "postcode": hotel.postcode}
            | {"approximate": hotel.id in strays, "corrected": hotel.id in self.corrections}
            | _coordinates("", position_of.get(hotel.id))
            | _coordinates("given_", hotel.position)
            | totals.get(hotel.id, no_reviews)
            for hotel in self.index.hotels
        ]
        self._update(hotels, rows)

        members: dict[int, list[int]] = {city.id: [] for city in self.index.cities.cities}
        for hotel in self.index.hotels:
            if hotel.id in totals:
                members[hotel.city.id].append(hotel.id)
        labels, rows = self.index.cities.labels(), []
        for city in self.index.cities.cities:
            positions = [position_of[i] for i in members[city.id] if i in position_of]
            centre = city.centre or (middle(positions) if positions else None)
            reach = max((centre.km_to(position) for position in positions), default=0) if centre else 0
            facts = {"key": city.id, "label": labels[city.id], "hotels": len(members[city.id]), "reach_km": reach}
            rows.append(facts | _coordinates("", centre))
        self._update(cities, rows)

    def _review_totals(self) -> dict[int, dict[str, Any]]:
        query = select(
            reviews.c.hotel_id.label("key"),
            func.count().label("reviews"),
            func.avg(reviews.c.score).label("guest_score"),
            func.min(reviews.c.date).label("first_review"),
            func.max(reviews.c.date).label("last_review"),
        ).group_by(reviews.c.hotel_id)
        return {row["key"]: dict(row) for row in self._connection.execute(query).mappings()}

    def _update(self, table: Table, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._connection.execute(table.update().where(table.c.id == bindparam("key")), rows)


def _coordinates(prefix: str, position: Point | None) -> dict[str, Any]:
    return dict(zip((f"{prefix}lat", f"{prefix}lng"), position or (None, None), strict=True))
