"""Loading and saving hotels and cities."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ingest.hotels.cities import City, CityIndex
from ingest.hotels.identity import Hotel, HotelIndex
from ingest.hotels.positions import stray_hotels
from ingest.store.bulk import insert_rows, update_rows
from recommender.domain.geometry import Point, middle, point
from recommender.storage.tables import cities, hotels, reviews


class _NewCity(NamedTuple):
    id: int
    name: str
    label: str
    region: str | None
    country: str | None
    geoname_id: int | None
    reach_km: float = 0
    hotels: int = 0


class _NewHotel(NamedTuple):
    id: int
    city_id: int
    name: str
    approximate: bool = False
    corrected: bool = False
    reviews: int = 0


class _CityExtent(NamedTuple):
    label: str
    hotels: int
    lat: float | None
    lng: float | None
    reach_km: float


class _HotelPlace(NamedTuple):
    city_id: int
    address: str | None
    postcode: str | None
    lat: float | None
    lng: float | None
    given_lat: float | None
    given_lng: float | None
    approximate: bool
    corrected: bool


class _ReviewTotals(NamedTuple):
    reviews: int = 0
    repeats: int = 0
    guest_score: float | None = None
    score_variance: float | None = None
    first_review: date | None = None
    last_review: date | None = None


class HotelStore:
    """The hotels and cities in memory, for the length of a run."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        city_of = {
            row.id: City(
                id=row.id,
                name=row.name,
                region=row.region,
                country=row.country,
                geoname_id=row.geoname_id,
                centre=point(row.lat, row.lng),
            )
            for row in connection.execute(select(cities).order_by(cities.c.id))
        }
        rows = connection.execute(select(hotels).order_by(hotels.c.id)).all()
        stored = [
            Hotel(
                id=row.id,
                city=city_of[row.city_id],
                name=row.name,
                address=row.address,
                postcode=row.postcode,
                position=point(row.given_lat, row.given_lng),
            )
            for row in rows
        ]
        self.index = HotelIndex(CityIndex(city_of.values()), stored)
        self.corrections = {row.id: Point(row.lat, row.lng) for row in rows if row.corrected}
        self._loaded_hotels = len(stored)
        self._inserted_cities, self._inserted_hotels = len(city_of), len(stored)

    @property
    def new_hotels(self) -> int:
        return len(self.index.hotels) - self._loaded_hotels

    def insert_new(self) -> None:
        """Make room for the reviews that point to them. `save` fills in the rest."""
        new_cities = [
            _NewCity(
                id=city.id,
                name=city.name,
                label=city.name,
                region=city.region,
                country=city.country,
                geoname_id=city.geoname_id,
            )
            for city in self.index.cities.cities[self._inserted_cities :]
        ]
        new_hotels = [
            _NewHotel(id=hotel.id, city_id=hotel.city.id, name=hotel.name)
            for hotel in self.index.hotels[self._inserted_hotels :]
        ]
        insert_rows(self._connection, cities, new_cities)
        insert_rows(self._connection, hotels, new_hotels)
        self._inserted_cities += len(new_cities)
        self._inserted_hotels += len(new_hotels)

    def save(self) -> None:
        self.insert_new()
        position_of = {hotel.id: hotel.position for hotel in self.index.hotels if hotel.position} | self.corrections
        totals = self._review_totals()
        update_rows(self._connection, hotels, self._hotel_places(position_of))
        update_rows(self._connection, hotels, totals)
        served = [hotel for hotel in self.index.hotels if totals[hotel.id].reviews]
        update_rows(self._connection, cities, self._city_extents(served, position_of))

    def _review_totals(self) -> dict[int, _ReviewTotals]:
        repeated = select(reviews.c.hotel_id).where(reviews.c.is_repeat)
        repeats, mean = Counter(self._connection.scalars(repeated)), func.avg(reviews.c.score)
        query = select(
            reviews.c.hotel_id,
            func.count().label("reviews"),
            mean.label("guest_score"),
            (func.avg(reviews.c.score * reviews.c.score) - mean * mean).label("score_variance"),
            func.min(reviews.c.date).label("first_review"),
            func.max(reviews.c.date).label("last_review"),
        ).group_by(reviews.c.hotel_id)
        totals = {hotel.id: _ReviewTotals() for hotel in self.index.hotels}
        for row in self._connection.execute(query.where(~reviews.c.is_repeat)):
            totals[row.hotel_id] = _ReviewTotals(
                reviews=row.reviews,
                repeats=repeats[row.hotel_id],
                guest_score=row.guest_score,
                score_variance=row.score_variance,
                first_review=row.first_review,
                last_review=row.last_review,
            )
        return totals

    def _hotel_places(self, position_of: Mapping[int, Point]) -> dict[int, _HotelPlace]:
        strays = stray_hotels(self.index.hotels, position_of) - self.corrections.keys()
        places = {}
        for hotel in self.index.hotels:
            position, given = position_of.get(hotel.id), hotel.position
            places[hotel.id] = _HotelPlace(
                city_id=hotel.city.id,
                address=hotel.address,
                postcode=hotel.postcode,
                lat=position.lat if position else None,
                lng=position.lng if position else None,
                given_lat=given.lat if given else None,
                given_lng=given.lng if given else None,
                approximate=hotel.id in strays,
                corrected=hotel.id in self.corrections,
            )
        return places

    def _city_extents(self, served: list[Hotel], position_of: Mapping[int, Point]) -> dict[int, _CityExtent]:
        hotels_in: dict[int, list[Hotel]] = {city.id: [] for city in self.index.cities.cities}
        for hotel in served:
            hotels_in[hotel.city.id].append(hotel)
        labels, extents = self.index.cities.labels(), {}
        for city in self.index.cities.cities:
            positions = [position_of[hotel.id] for hotel in hotels_in[city.id] if hotel.id in position_of]
            centre = city.centre or (middle(positions) if positions else None)
            extents[city.id] = _CityExtent(
                label=labels[city.id],
                hotels=len(hotels_in[city.id]),
                lat=centre.lat if centre else None,
                lng=centre.lng if centre else None,
                reach_km=max(map(centre.km_to, positions), default=0) if centre else 0,
            )
        return extents
