"""Knowing a hotel that no record describes in this way: a removed one that comes back, or a listing once settled."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from ingest.hotels.descriptions import Description
from ingest.store.bulk import insert_rows, next_id
from ingest.store.hotel_records import Record
from recommender.storage.hotel_marks import HotelMarks
from recommender.storage.tables import former_hotels

_NAMESAKES = select(former_hotels).where(former_hotels.c.name_mark == bindparam("name")).order_by(former_hotels.c.id)


class _Row(NamedTuple):
    id: int
    hotel_id: int
    name_mark: int
    city_mark: int | None
    spot_mark: int | None
    page_mark: int | None


def remember_hotels(connection: Connection, records: Iterable[Record]) -> None:
    gone = {(record.hotel_id, record.description.marks): None for record in records}
    numbered = enumerate(gone, next_id(connection, former_hotels))
    insert_rows(connection, former_hotels, (_Row(key, hotel_id or 0, *marks) for key, (hotel_id, marks) in numbered))


def former_hotel(connection: Connection, description: Description, is_gone: Callable[[int], bool]) -> int | None:
    """The one that was described in this way, or else the only removed one that nothing tells from it."""
    marks, agreeing = description.marks, set()
    for row in connection.execute(_NAMESAKES, {"name": marks.name_mark}).all()[::-1]:
        former = _marks(row)
        if former == marks:
            return int(row.hotel_id)
        if former.agree(marks) and is_gone(row.hotel_id):
            agreeing.add(row.hotel_id)
    return agreeing.pop() if len(agreeing) == 1 else None


def hotels_marked(connection: Connection, wanted: Collection[HotelMarks]) -> dict[HotelMarks, int]:
    query = select(former_hotels).where(former_hotels.c.name_mark.in_({marks.name_mark for marks in wanted}))
    return {_marks(row): row.hotel_id for row in connection.execute(query.order_by(former_hotels.c.id))}


def _marks(row: Any) -> HotelMarks:
    return HotelMarks(row.name_mark, row.city_mark, row.spot_mark, row.page_mark)
