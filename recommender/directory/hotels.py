"""The cities, hotels and aspects that a refresh holds."""

from datetime import date
from difflib import get_close_matches
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from recommender.domain.errors import NotFoundError, UserError
from recommender.domain.geometry import Point, point
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import aspects, cities, hotels, place_names, places

MAX_ID = 2**31 - 1


class City(NamedTuple):
    id: int
    name: str
    label: str
    centre: Point | None
    reach_km: float
    hotels: int

    def as_json(self) -> dict[str, Any]:
        lat, lng = self.centre or (None, None)
        return {"name": self.label, "hotels": self.hotels, "lat": lat, "lng": lng}


class Hotel(NamedTuple):
    id: int
    city: City
    position: Point | None
    name: str
    address: str | None
    approximate: bool
    reviews: int
    guest_score: float | None
    first_review: date | None
    last_review: date | None

    def as_json(self) -> dict[str, Any]:
        lat, lng = self.position or (None, None)
        return {
            "id": self.id,
            "name": self.name,
            "city": self.city.label,
            "address": self.address,
            "lat": lat,
            "lng": lng,
            "approximate": self.approximate,
            "reviews": self.reviews,
            "guest_score": self.guest_score and round(self.guest_score, 2),
            "last_review": self.last_review and self.last_review.isoformat(),
        }


class AspectInfo(NamedTuple):
    id: str
    label: str
    better: str
    optional: bool
    discovered: bool
    merged_ids: list[str]
    mentions: int


_HOTELS = (
    select(*hotels.c["id", "lat", "lng", *Hotel._fields[3:]])
    .where(hotels.c.city_id == bindparam("city"), hotels.c.reviews > 0)
    .order_by(hotels.c.id)
)


@remembered
def all_cities(data: Snapshot) -> dict[int, City]:
    """Largest first."""
    rows = data.rows(select(cities).where(cities.c.hotels > 0).order_by(cities.c.hotels.desc(), cities.c.id))
    return {
        row.id: City(row.id, row.name, row.label, point(row.lat, row.lng), row.reach_km, row.hotels) for row in rows
    }


@remembered
def all_aspects(data: Snapshot) -> dict[str, AspectInfo]:
    """Most mentioned first."""
    query = select(*aspects.c[AspectInfo._fields]).order_by(aspects.c.mentions.desc(), aspects.c.id)
    return {row.id: AspectInfo._make(row) for row in data.rows(query) if row.mentions or not row.discovered}


@remembered
def hotels_in(data: Snapshot, city: City) -> dict[int, Hotel]:
    rows = data.rows(_HOTELS, city=city.id)
    return {row[0]: Hotel._make((row[0], city, point(row[1], row[2]), *row[3:])) for row in rows}


@remembered
def _cities_by_name(data: Snapshot) -> dict[str, list[City]]:
    by_name: dict[str, list[City]] = {}
    for city in all_cities(data).values():
        for name in {fold(city.name), fold(city.label)}:
            by_name.setdefault(name, []).append(city)
    return by_name


def find_city(data: Snapshot, name: str) -> City:
    """By its label, its name, or its name in another language."""
    known = all_cities(data)
    found = _cities_by_name(data).get(fold(name))
    if not found:
        query = (
            select(places.c.city_id).join(place_names).where(place_names.c.name == fold(name), places.c.kind == "city")
        )
        found = [known[row.city_id] for row in data.rows(query)]
    found = [city for city in found if city.label == name] or found
    if len(found) > 1:
        raise UserError(f"There is more than one {name}. Choose from: {'; '.join(city.label for city in found)}.")
    if not found:
        labels = [city.label for city in known.values()]
        offered = get_close_matches(name.title(), labels) or labels[:12]
        raise NotFoundError(f"There are no hotels in '{name}'. Try {', '.join(offered)}.")
    return found[0]


def find_hotel(data: Snapshot, hotel_id: int) -> Hotel:
    query = select(hotels.c.city_id).where(hotels.c.id == min(hotel_id, MAX_ID), hotels.c.reviews > 0)
    if not (rows := data.rows(query)):
        raise NotFoundError(f"There is no hotel {hotel_id}.")
    return hotels_in(data, all_cities(data)[rows[0].city_id])[hotel_id]


def find_aspect(data: Snapshot, name: str) -> AspectInfo:
    known = all_aspects(data)
    if name in known:
        return known[name]
    for aspect in known.values():
        if fold(name) in (fold(aspect.id), fold(aspect.label), *map(fold, aspect.merged_ids)):
            return aspect
    raise UserError(f"There is no aspect '{name[:50]}'. Choose from {', '.join(sorted(known))}.")
