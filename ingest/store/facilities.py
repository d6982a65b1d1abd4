"""Reading listed facilities as needs, and each hotel's listed needs."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import Connection, select

from ingest.reading.models import Models
from ingest.store.bulk import update_rows
from recommender.domain.needs import Listed
from recommender.storage.tables import hotel_records


class _Read(NamedTuple):
    needs: dict[str, Listed]


def read_facilities(connection: Connection, models: Callable[[], Models], anew: bool) -> set[int]:
    """Those that are unread, or all after a refit, since the catalogue may have changed. Gives their hotels."""
    query = select(*hotel_records.c["id", "hotel_id", "facilities"]).where(hotel_records.c.facilities.is_not(None))
    rows = connection.execute(query if anew else query.where(hotel_records.c.needs.is_(None))).all()
    if rows:
        from ingest.hotels.facilities import needs_in_facilities, needs_of_list  # most runs need neither model

        meanings = needs_in_facilities({facility for row in rows for facility in row.facilities}, models())
        read = {row.id: _Read(needs_of_list(meanings[facility] for facility in row.facilities)) for row in rows}
        update_rows(connection, hotel_records, read)
    return {row.hotel_id for row in rows if row.hotel_id}


def listed_needs(connection: Connection, hotel_ids: Collection[int]) -> dict[tuple[int, str], Listed]:
    """By hotel and need. The latest file that names a need decides it."""
    query = select(*hotel_records.c["hotel_id", "needs"]).order_by(*hotel_records.c["source_id", "id"])
    rows = connection.execute(query.where(hotel_records.c.hotel_id.in_(hotel_ids), hotel_records.c.needs.is_not(None)))
    return {(row.hotel_id, need): listed for row in rows for need, listed in row.needs.items()}
