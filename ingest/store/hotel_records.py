"""Reading and writing what each source said of each hotel."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from ingest.hotels.cities import CityIndex
from ingest.hotels.descriptions import Description
from ingest.sources.fields import Listing
from ingest.store.bulk import insert_rows, next_id
from recommender.domain.geometry import point
from recommender.storage.hotel_marks import name_key
from recommender.storage.tables import hotel_records


class Record(NamedTuple):
    source_id: int
    is_listed: bool
    hotel_id: int | None
    description: Description
    listing: Listing


class _Row(NamedTuple):
    id: int
    source_id: int
    is_listed: bool
    hotel_id: int | None
    name: str
    name_key: str
    city_id: int
    country: str | None
    address: str | None
    postcode: str | None
    district: str | None
    lat: float | None
    lng: float | None
    page_key: str | None
    price: float | None
    currency: str | None
    price_date: str | None
    stars: float | None
    photo: str | None
    url: str | None
    facilities: str | None


def load_records(connection: Connection, cities: CityIndex, *which: ColumnElement[bool]) -> dict[int, Record]:
    """By id, oldest source first."""
    rows = connection.execute(select(hotel_records).where(*which)).all()
    return {row.id: _record(row, cities) for row in sorted(rows, key=lambda row: (row.source_id, row.id))}


def insert_records(connection: Connection, records: Iterable[Record]) -> None:
    numbered = enumerate(records, next_id(connection, hotel_records))
    insert_rows(connection, hotel_records, (_row(record_id, record) for record_id, record in numbered))


def _record(row: Any, cities: CityIndex) -> Record:
    description = Description(
        name=row.name,
        city=cities.by_id[row.city_id],
        country=row.country,
        address=row.address,
        postcode=row.postcode,
        district=row.district,
        position=point(row.lat, row.lng),
        page_key=row.page_key,
    )
    listing = Listing(
        price=row.price,
        currency=row.currency,
        price_date=row.price_date,
        stars=row.stars,
        photo=row.photo,
        url=row.url,
        facilities=tuple(row.facilities or ()),
    )
    return Record(row.source_id, row.is_listed, row.hotel_id, description, listing)


def _row(record_id: int, record: Record) -> _Row:
    said, listing = record.description, record.listing
    return _Row(
        id=record_id,
        source_id=record.source_id,
        is_listed=record.is_listed,
        hotel_id=record.hotel_id,
        name=said.name,
        name_key=name_key(said.name),
        city_id=said.city.id,
        country=said.country,
        address=said.address,
        postcode=said.postcode,
        district=said.district,
        lat=said.position.lat if said.position else None,
        lng=said.position.lng if said.position else None,
        page_key=said.page_key,
        price=listing.price,
        currency=listing.currency,
        price_date=listing.price_date.isoformat() if listing.price_date else None,
        stars=listing.stars,
        photo=listing.photo,
        url=listing.url,
        facilities=json.dumps(listing.facilities) if listing.facilities else None,
    )
