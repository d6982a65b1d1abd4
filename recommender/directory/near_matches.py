"""Hotels that may be one, and listed hotels that may be known ones. Ingest keeps them apart until they are merged."""

from dataclasses import dataclass
from typing import Any

from rapidfuzz import fuzz
from sqlalchemy import ColumnElement, FromClause, func, select

from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import cities, hotel_records, hotels, near_matches


@dataclass(frozen=True)
class PlacedName:
    id: int
    name: str
    place: str | None


@dataclass(frozen=True)
class NearMatch:
    hotel: PlacedName
    other: PlacedName


def near_hotels(data: Snapshot) -> list[NearMatch]:
    other = hotels.alias()
    query = (
        select(*_placed(hotels, hotels.c.address), *_placed(other, other.c.address))
        .join_from(near_matches, hotels, hotels.c.id == near_matches.c.hotel_id)
        .join(other, other.c.id == near_matches.c.other_id)
        .where(hotels.c.reviews > 0, other.c.reviews > 0)
    )
    return _likeliest_first(data.rows(query.order_by(*near_matches.primary_key)))


def doubtful_listings(data: Snapshot) -> list[NearMatch]:
    """The other is the listed hotel, with the id of its record."""
    listed = _placed(hotel_records, func.coalesce(hotel_records.c.address, hotel_records.c.district))
    query = select(*_placed(hotels, hotels.c.address), *listed).join_from(
        hotel_records, hotels, hotels.c.id == hotel_records.c.doubted_id
    )
    return _likeliest_first(data.rows(query.order_by(hotels.c.id, hotel_records.c.id)))


def _placed(table: FromClause, address: ColumnElement[str]) -> tuple[ColumnElement[Any], ...]:
    city = select(cities.c.label).where(cities.c.id == table.c.city_id).scalar_subquery()
    return table.c.id, table.c.name, func.coalesce(address, city)


def _likeliest_first(rows: list[Any]) -> list[NearMatch]:
    matches = (NearMatch(PlacedName(*row[:3]), PlacedName(*row[3:])) for row in rows)
    return sorted(matches, key=lambda match: -fuzz.token_sort_ratio(match.hotel.name, match.other.name, processor=fold))
