"""Indexing places into the database, so that the site can suggest them offline and at once."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from ingest.hotels.places import CoveredCity, Place, known_places, landmarks_digest
from ingest.store.bulk import insert_rows
from recommender.domain.geometry import Point
from recommender.storage.settings import read_setting, write_setting
from recommender.storage.tables import cities, place_names, places

_INDEXED = "places_indexed_for"
_COVERED = select(cities).where(cities.c.hotels > 0, cities.c.lat.is_not(None)).order_by(cities.c.id)


class _PlaceRow(NamedTuple):
    id: int
    name: str
    kind: str
    within: str
    lat: float
    lng: float
    city_id: int | None
    rank: int


class _NameRow(NamedTuple):
    name: str
    place_id: int


def index_places(connection: Connection) -> None:
    """Unless a city or the landmarks changed, it reads the cities' labels and does nothing else."""
    contents = [landmarks_digest(), *connection.scalars(_COVERED.with_only_columns(cities.c.label)).all()]
    if read_setting(connection, _INDEXED) == contents:
        return
    connection.execute(place_names.delete())
    connection.execute(places.delete())
    place_of = dict(enumerate(known_places(_covered_cities(connection)), 1))
    names = (_NameRow(name, place_id) for place_id, place in place_of.items() for name in place.search_names)
    insert_rows(connection, places, (_place_row(place_id, place) for place_id, place in place_of.items()))
    insert_rows(connection, place_names, sorted(names))  # in the index's order, which is faster
    write_setting(connection, _INDEXED, contents)


def _covered_cities(connection: Connection) -> list[CoveredCity]:
    return [
        CoveredCity(id=row.id, label=row.label, geoname_id=row.geoname_id, centre=Point(row.lat, row.lng))
        for row in connection.execute(_COVERED)
    ]


def _place_row(place_id: int, place: Place) -> _PlaceRow:
    return _PlaceRow(
        id=place_id,
        name=place.name,
        kind=place.kind,
        within=place.within,
        lat=place.position.lat,
        lng=place.position.lng,
        city_id=place.city_id,
        rank=place.rank,
    )
