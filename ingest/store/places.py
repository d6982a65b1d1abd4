"""Indexing places into the database, so that the site can suggest them offline and at once."""

from sqlalchemy import Connection, select

from ingest.hotels.places import CoveredCity, known_places
from ingest.store.bulk import insert_rows
from recommender.domain.geometry import Point
from recommender.storage.settings import read_setting, write_setting
from recommender.storage.tables import cities, place_names, places

_INDEXED = "places_indexed_for"


def index_places(connection: Connection) -> None:
    rows = connection.execute(
        select(cities).where(cities.c.hotels > 0, cities.c.lat.is_not(None)).order_by(cities.c.id)
    )
    covered = [CoveredCity(row.id, row.label, row.geoname_id, Point(row.lat, row.lng)) for row in rows]
    labels = [city.label for city in covered]
    if read_setting(connection, _INDEXED) == labels:
        return
    connection.execute(place_names.delete())
    connection.execute(places.delete())
    found = list(enumerate(known_places(covered), 1))
    insert_rows(connection, places, ((i, p.name, p.kind, p.within, *p.position, p.city_id, p.rank) for i, p in found))
    insert_rows(connection, place_names, sorted((name, i) for i, place in found for name in place.search_names))
    write_setting(connection, _INDEXED, labels)
