"""The hotels that have reviews."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, NamedTuple

from sqlalchemy import bindparam, select

from recommender.directory.cities import City, all_cities
from recommender.domain.answers import About
from recommender.domain.errors import NotFoundError
from recommender.domain.geometry import Point, point
from recommender.domain.recency import city_present, is_stale
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import hotels

MAX_ID = 2**31 - 1

_IN_CITY = select(hotels).where(hotels.c.city_id == bindparam("city"), hotels.c.reviews > 0).order_by(hotels.c.id)


@dataclass(frozen=True)
class HotelFacts:
    """What every answer that names a hotel says of it."""

    id: int
    name: str
    city: str
    address: str | None
    lat: float | None
    lng: float | None
    approximate: Annotated[bool, About("Its position is far from its postcode, or is another street's too.")]
    reviews: int
    guest_score: float | None
    last_review: date | None
    stale: Annotated[bool, About("Its reviews stopped over six months before those of its city.")]
    repeats: Annotated[int, About("Further reviews that repeat one guest or one text. They count nowhere.")]
    price: Annotated[float | None, About("Of one night.")]
    currency: Annotated[str | None, About("The price's ISO 4217 code, where the listing gave one.")]
    price_date: Annotated[date | None, About("The day that the price is from.")]
    stars: Annotated[float | None, About("Its star class, which is no guest's score.")]
    photo: str | None
    url: Annotated[str | None, About("Its own page, at an http or https address.")]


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
    stale: bool
    repeats: int
    price: float | None
    currency: str | None
    price_date: date | None
    stars: float | None
    photo: str | None
    url: str | None

    def facts(self) -> HotelFacts:
        lat, lng = self.position or (None, None)
        return HotelFacts(
            id=self.id,
            name=self.name,
            city=self.city.label,
            address=self.address,
            lat=lat,
            lng=lng,
            approximate=self.approximate,
            reviews=self.reviews,
            guest_score=self.guest_score and round(self.guest_score, 2),
            last_review=self.last_review,
            stale=self.stale,
            repeats=self.repeats,
            price=self.price,
            currency=self.currency,
            price_date=self.price_date,
            stars=self.stars,
            photo=self.photo,
            url=self.url,
        )


@remembered
def hotels_in(data: Snapshot, city: City) -> dict[int, Hotel]:
    rows = data.rows(_IN_CITY, city=city.id)
    present = city_present([row.last_review for row in rows if row.last_review])
    return {row.id: _hotel(row, city, present) for row in rows}


def find_hotel(data: Snapshot, hotel_id: int) -> Hotel:
    """The id of a hotel that was merged into another gives that other."""
    now_id = current_id(data, hotel_id)
    query = select(hotels.c.city_id).where(hotels.c.id == min(now_id, MAX_ID), hotels.c.reviews > 0)
    if (city_id := data.connection.scalar(query)) is None:
        raise NotFoundError(f"There is no hotel {hotel_id}.")
    return hotels_in(data, all_cities(data)[city_id])[now_id]


def current_id(data: Snapshot, hotel_id: int) -> int:
    """For ids from outside, such as those of an old link."""
    return _merged(data).get(hotel_id, hotel_id)


@remembered
def _merged(data: Snapshot) -> dict[int, int]:
    rows = data.rows(select(*hotels.c["id", "merged_into"]).where(hotels.c.merged_into > 0))
    return {row.id: row.merged_into for row in rows}


def _hotel(row: Any, city: City, present: int) -> Hotel:
    return Hotel(
        id=row.id,
        city=city,
        position=point(row.lat, row.lng),
        name=row.name,
        address=row.address,
        approximate=row.approximate,
        reviews=row.reviews,
        guest_score=row.guest_score,
        first_review=row.first_review,
        last_review=row.last_review,
        stale=is_stale(row.last_review, present),
        repeats=row.repeats,
        price=row.price,
        currency=row.currency,
        price_date=row.price_date,
        stars=row.stars,
        photo=row.photo,
        url=row.url,
    )
