"""Loading and saving cities, and what depends on all of one city's hotels."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select

from ingest.hotels.cities import City, CityIndex
from ingest.hotels.positions import PlacedHotel, stray_hotels
from ingest.store.bulk import insert_rows, update_rows
from recommender.domain.geometry import Point, middle, point
from recommender.storage.tables import cities, hotel_records, hotels


class _NewCity(NamedTuple):
    id: int
    name: str
    label: str
    region: str | None
    country: str | None
    geoname_id: int | None
    lat: float | None
    lng: float | None
    reach_km: float = 0
    hotels: int = 0


class _Extent(NamedTuple):
    hotels: int
    lat: float | None
    lng: float | None
    reach_km: float


class _Label(NamedTuple):
    label: str


class _Approximate(NamedTuple):
    approximate: bool


class CityStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.index = CityIndex(
            City(
                id=row.id,
                name=row.name,
                region=row.region,
                country=row.country,
                geoname_id=row.geoname_id,
                centre=point(row.lat, row.lng),
            )
            for row in connection.execute(select(cities).order_by(cities.c.id))
        )
        self._stored = set(self.index.by_id)

    def insert_new(self) -> None:
        new = [city for city in self.index.by_id.values() if city.id not in self._stored]
        insert_rows(self._connection, cities, map(_new_city, new))
        self._stored.update(city.id for city in new)

    def save(self, city_ids: Collection[int]) -> None:
        """Of the cities in which a hotel came, went or moved."""
        if not city_ids:
            return
        update_rows(self._connection, cities, {key: self._survey(self.index.by_id[key]) for key in city_ids})
        served = self._connection.execute(select(*cities.c["id", "label"]).where(cities.c.hotels > 0)).all()
        labels = self.index.labels({city.id for city in served})
        changed = {city.id: _Label(labels[city.id]) for city in served if city.label != labels[city.id]}
        update_rows(self._connection, cities, changed)

    def delete_unused(self) -> None:
        """The index still has them, so it must not be used again."""
        used = (select(table.c.id).where(table.c.city_id == cities.c.id).exists() for table in (hotels, hotel_records))
        self._connection.execute(cities.delete().where(*(~exists for exists in used)))

    def _survey(self, city: City) -> _Extent:
        """It also marks the hotels whose positions cannot be right."""
        columns = hotels.c["id", "address", "postcode", "lat", "lng", "approximate", "corrected"]
        query = select(*columns).where(hotels.c.city_id == city.id, hotels.c.reviews > 0).order_by(hotels.c.id)
        rows = self._connection.execute(query).all()
        placed = [
            PlacedHotel(row.id, row.address, row.postcode, Point(row.lat, row.lng))
            for row in rows
            if row.lat is not None
        ]
        positions = [hotel.position for hotel in placed]
        centre = city.centre if city.geoname_id else middle(positions) if positions else None
        strays = stray_hotels(placed, centre if city.is_known else None) - {row.id for row in rows if row.corrected}
        marks = {row.id: _Approximate(row.id in strays) for row in rows if row.approximate != (row.id in strays)}
        update_rows(self._connection, hotels, marks)
        lat, lng = centre or (None, None)
        return _Extent(len(rows), lat, lng, reach_km=max(map(centre.km_to, positions), default=0) if centre else 0)


def _new_city(city: City) -> _NewCity:
    lat, lng = city.centre or (None, None)
    return _NewCity(city.id, city.name, city.name, city.region, city.country, city.geoname_id, lat, lng)
