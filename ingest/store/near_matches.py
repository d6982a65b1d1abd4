"""Keeping the list of hotels that may be one, for the operator to settle."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from ingest.store.bulk import insert_rows
from ingest.store.known_hotels import StoredHotels
from recommender.storage.among import is_among
from recommender.storage.tables import near_matches


class _Pair(NamedTuple):
    hotel_id: int
    other_id: int


def save_near_matches(connection: Connection, known: StoredHotels, hotel_ids: Collection[int]) -> None:
    """Of the hotels whose descriptions changed."""
    for column in near_matches.c:
        connection.execute(near_matches.delete().where(is_among(column, hotel_ids)))
    pairs = {_Pair(*sorted((hotel_id, other_id))) for hotel_id in hotel_ids for other_id in _near(known, hotel_id)}
    insert_rows(connection, near_matches, sorted(pairs))


def _near(known: StoredHotels, hotel_id: int) -> set[int]:
    described = list(known.fetch_hotel(hotel_id).items())
    placed = [(said, source_id) for said, source_id in described if said.is_pinned]  # the others fit any namesake
    found = {match.hotel_id for said, source_id in placed or described for match in known.matches(said, source_id)}
    return found - {hotel_id}
