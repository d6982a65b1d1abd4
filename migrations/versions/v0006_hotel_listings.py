"""What each source said of each hotel, with prices, stars, photos and facilities; merges and near matches."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from recommender.domain.geometry import point
from recommender.storage.hotel_marks import hotel_marks, name_key

revision = "0006"
down_revision = "0005"

UNKNOWN_CITY = "Unknown city"
_HOTELS = """
    SELECT hotels.id, hotels.name, city_id, cities.name AS city, country, address, postcode, given_lat, given_lng
    FROM hotels JOIN cities ON cities.id = city_id ORDER BY hotels.id
"""
_GIVEN = """
    SELECT DISTINCT hotel_id, source_id FROM reviews JOIN review_sources ON review_id = reviews.id
    ORDER BY source_id, hotel_id
"""


def upgrade() -> None:
    for column in (*_listing(), sa.Column("merged_into", sa.Integer())):
        op.add_column("hotels", column)
    op.create_index("ix_hotels_merged_into", "hotels", ["merged_into"])
    op.add_column("hotel_needs", sa.Column("listed", sa.Text()))
    _create_near_matches()
    _fill(_create_records(), _create_former_hotels())


def _listing() -> list[sa.Column[Any]]:
    return [
        *(sa.Column(name, sa.Double()) for name in ("price", "stars")),
        *(sa.Column(name, sa.Text()) for name in ("currency", "photo", "url")),
        sa.Column("price_date", sa.Date()),
    ]


def _create_records() -> sa.Table:
    records = op.create_table(
        "hotel_records",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("is_listed", sa.Boolean(), nullable=False),
        sa.Column("hotel_id", sa.Integer()),
        sa.Column("doubted_id", sa.Integer()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("city_id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Text()) for name in ("country", "address", "postcode", "district")),
        *(sa.Column(name, sa.Double()) for name in ("lat", "lng")),
        sa.Column("page_key", sa.Text()),
        *_listing(),
        *(sa.Column(name, sa.JSON(none_as_null=True)) for name in ("facilities", "needs")),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("fk_hotel_records_sources")),
        sa.ForeignKeyConstraint(["hotel_id"], ["hotels.id"], name=op.f("fk_hotel_records_hotels")),
        sa.ForeignKeyConstraint(["city_id"], ["cities.id"], name=op.f("fk_hotel_records_cities")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_hotel_records")),
    )
    for column in ("source_id", "hotel_id", "doubted_id", "name_key", "city_id", "page_key"):
        op.create_index(f"ix_hotel_records_{column}", "hotel_records", [column])
    return records


def _create_former_hotels() -> sa.Table:
    former = op.create_table(
        "former_hotels",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("hotel_id", sa.Integer(), nullable=False),
        sa.Column("name_mark", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Integer()) for name in ("city_mark", "spot_mark", "page_mark")),
        sa.ForeignKeyConstraint(["hotel_id"], ["hotels.id"], name=op.f("fk_former_hotels_hotels")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_former_hotels")),
    )
    op.create_index("ix_former_hotels_name_mark", "former_hotels", ["name_mark"])
    return former


def _create_near_matches() -> None:
    op.create_table(
        "near_matches",
        sa.Column("hotel_id", sa.Integer(), nullable=False),
        sa.Column("other_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["hotel_id"], ["hotels.id"], name=op.f("fk_near_matches_hotels")),
        sa.PrimaryKeyConstraint("hotel_id", "other_id", name=op.f("pk_near_matches")),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_near_matches_other_id", "near_matches", ["other_id"])


def _fill(records: sa.Table, former: sa.Table) -> None:
    """Which file gave which fact was not kept, so each file with reviews of a hotel is taken to have given them all."""
    connection = op.get_bind()
    hotels = {hotel.id: hotel for hotel in connection.execute(sa.text(_HOTELS))}
    given = connection.execute(sa.text(_GIVEN)).all()
    op.bulk_insert(records, [_record(key, hotels[row.hotel_id], row.source_id) for key, row in enumerate(given, 1)])
    removed = sorted(hotels.keys() - {row.hotel_id for row in given})
    op.bulk_insert(former, [_former(hotels[hotel_id]) for hotel_id in removed])
    op.execute(
        "UPDATE hotels SET name = '', address = NULL, postcode = NULL, given_lat = NULL, given_lng = NULL,"
        " lat = CASE WHEN corrected THEN lat END, lng = CASE WHEN corrected THEN lng END"
        " WHERE id IN (SELECT hotel_id FROM former_hotels)"
    )


def _record(record_id: int, hotel: Any, source_id: int) -> dict[str, Any]:
    return {
        "id": record_id,
        "source_id": source_id,
        "is_listed": False,
        "hotel_id": hotel.id,
        "name": hotel.name,
        "name_key": name_key(hotel.name),
        "city_id": hotel.city_id,
        "country": hotel.country,
        "address": hotel.address,
        "postcode": hotel.postcode,
        "lat": hotel.given_lat,
        "lng": hotel.given_lng,
    }


def _former(hotel: Any) -> dict[str, Any]:
    city = None if hotel.city == UNKNOWN_CITY else hotel.city
    marks = hotel_marks(hotel.name, city, hotel.address, point(hotel.given_lat, hotel.given_lng), None)
    return {"id": hotel.id, "hotel_id": hotel.id, **marks._asdict()}
