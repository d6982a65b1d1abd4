"""Deriving each hotel's row from its records and its reviews, so that it holds nothing which no file still gives."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, func, select

from ingest.hotels.offers import newest_listing
from ingest.store.bulk import HOTELS_AT_ONCE, update_rows
from ingest.store.cities import CityStore
from ingest.store.hotel_records import Record, load_records
from ingest.workers.pool import batched
from recommender.domain.geometry import point
from recommender.storage.tables import hotel_records, hotels, reviews

Fact = TypeVar("Fact")


class _Facts(NamedTuple):
    city_id: int
    name: str
    address: str | None
    postcode: str | None
    lat: float | None
    lng: float | None
    given_lat: float | None
    given_lng: float | None
    price: float | None
    currency: str | None
    price_date: date | None
    stars: float | None
    photo: str | None
    url: str | None


class _ReviewTotals(NamedTuple):
    reviews: int = 0
    repeats: int = 0
    guest_score: float | None = None
    score_variance: float | None = None
    first_review: date | None = None
    last_review: date | None = None


def save_facts(connection: Connection, cities: CityStore, hotel_ids: Collection[int]) -> set[int]:
    """Gives the cities in which a hotel moved."""
    moved_in = set()
    for batch in batched(sorted(hotel_ids), HOTELS_AT_ONCE):
        records = defaultdict(list)
        for record in load_records(connection, cities.index, hotel_records.c.hotel_id.in_(batch)).values():
            records[record.hotel_id].append(record)
        changed = {}
        for row in connection.execute(select(hotels).where(hotels.c.id.in_(batch))).all():
            facts = _facts(row, records[row.id], cities)
            if facts != tuple(getattr(row, name) for name in _Facts._fields):
                changed[row.id] = facts
            if _place(facts) != _place(row):
                moved_in |= {row.city_id, facts.city_id}
        cities.insert_new()
        update_rows(connection, hotels, changed)
    return moved_in


def save_review_totals(connection: Connection, hotel_ids: Collection[int]) -> set[int]:
    """Gives the cities in which a hotel got its first review, or lost its last."""
    changed_cities = set()
    for batch in batched(sorted(hotel_ids), HOTELS_AT_ONCE):
        totals = dict.fromkeys(batch, _ReviewTotals()) | _review_totals(connection, batch)
        before = connection.execute(select(*hotels.c["id", "city_id", "reviews"]).where(hotels.c.id.in_(batch)))
        changed_cities |= {row.city_id for row in before if bool(row.reviews) != bool(totals[row.id].reviews)}
        update_rows(connection, hotels, totals)
    return changed_cities


def _facts(row: Any, records: list[Record], cities: CityStore) -> _Facts:
    """It keeps its name and place while a file still gives them. Listings fill in what review files leave out."""

    def order(record: Record) -> tuple[bool, ...]:
        said, given = record.description, point(row.given_lat, row.given_lng)
        is_elsewhere = said.city.id != row.city_id, said.position != given, said.address != row.address
        return record.is_listed, said.name != row.name, *is_elsewhere

    described = [record.description for record in sorted(records, key=order)]
    position = _first(said.position for said in described)
    given_lat, given_lng = position or (None, None)
    listing = newest_listing([record.listing for record in records])
    return _Facts(
        city_id=(_first(said.city for said in described if said.city.is_known) or cities.index.unknown()).id,
        name=described[0].name if described else "",
        address=_first(said.address for said in described),
        postcode=_first(said.postcode for said in described),
        lat=row.lat if row.corrected else given_lat,
        lng=row.lng if row.corrected else given_lng,
        given_lat=given_lat,
        given_lng=given_lng,
        price=listing.price,
        currency=listing.currency,
        price_date=listing.price_date,
        stars=listing.stars,
        photo=listing.photo,
        url=listing.url,
    )


def _first(facts: Iterable[Fact | None]) -> Fact | None:
    return next(filter(None, facts), None)


def _place(hotel: Any) -> tuple[object, ...]:
    return hotel.city_id, hotel.address, hotel.postcode, hotel.lat, hotel.lng


def _review_totals(connection: Connection, hotel_ids: list[int]) -> dict[int, _ReviewTotals]:
    counts = ~reviews.c.is_repeat
    mean = func.avg(reviews.c.score).filter(counts)
    query = select(
        reviews.c.hotel_id,
        func.count().filter(counts).label("reviews"),
        func.count().filter(reviews.c.is_repeat).label("repeats"),
        mean.label("guest_score"),
        (func.avg(reviews.c.score * reviews.c.score).filter(counts) - mean * mean).label("score_variance"),
        func.min(reviews.c.date).filter(counts).label("first_review"),
        func.max(reviews.c.date).filter(counts).label("last_review"),
    )
    rows = connection.execute(query.where(reviews.c.hotel_id.in_(hotel_ids)).group_by(reviews.c.hotel_id))
    return {row.hotel_id: _ReviewTotals._make(getattr(row, name) for name in _ReviewTotals._fields) for row in rows}
