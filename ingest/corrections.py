"""Putting mistakes right: removing a source or a hotel, and moving a hotel. Rescoring follows each."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, select

from ingest.pipeline import Summary, publish
from ingest.progress import Progress
from ingest.store.bulk import next_id
from ingest.store.fits import current_models
from ingest.store.hotels import HotelStore
from ingest.store.runs import record_run
from recommender.domain.errors import NotFoundError, UserError
from recommender.domain.geometry import Point
from recommender.domain.text import fold
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from recommender.storage.tables import cities, hotels, review_sources, reviews, runs, sources


def remove_source(database: Database, name: str, progress: Progress) -> Summary:
    """Reviews that another source also held stay."""
    with _existing(database) as connection:
        listed = connection.execute(select(*sources.c["id", "name", "rows"]).where(~sources.c.removed)).all()
        source = _pick("source", name, listed, [f"{row.id} ({row.rows:,} rows)" for row in listed])
        connection.execute(review_sources.delete().where(review_sources.c.source_id == source.id))
        connection.execute(sources.update().where(sources.c.id == source.id).values(removed=True))
        orphaned = ~select(review_sources).where(review_sources.c.review_id == reviews.c.id).exists()
        return _remove_reviews(connection, orphaned, f"remove source {source.name}", progress)


def remove_hotel(database: Database, name: str, progress: Progress) -> Summary:
    with _existing(database) as connection:
        hotel = _find_hotel(connection, name)
        return _remove_reviews(connection, reviews.c.hotel_id == hotel.id, f"remove hotel {hotel.name}", progress)


def move_hotel(database: Database, name: str, position: Point, progress: Progress) -> Summary:
    """The correction outlasts later files that repeat the mistake."""
    with _existing(database) as connection:
        hotel, store = _find_hotel(connection, name), HotelStore(connection)
        store.corrections[hotel.id] = position
        return _finish(connection, store, set(), {"action": f"move hotel {hotel.name}"}, progress)


@contextmanager
def _existing(database: Database) -> Iterator[Connection]:
    with snapshot(database):
        pass
    with database.writing() as connection:
        yield connection


def _remove_reviews(connection: Connection, which: ColumnElement[bool], action: str, progress: Progress) -> Summary:
    changed = set(connection.scalars(select(reviews.c.hotel_id).where(which).distinct()))
    removed = connection.execute(reviews.delete().where(which)).rowcount
    return _finish(connection, HotelStore(connection), changed, {"action": action, "removed": removed}, progress)


def _finish(connection: Connection, store: HotelStore, changed: set[int], done: Summary, progress: Progress) -> Summary:
    summary = done | publish(connection, store, changed, current_models(connection) if changed else None, progress)
    record_run(connection, next_id(connection, runs), done["action"], summary, None)
    return summary


def _find_hotel(connection: Connection, name: str) -> Row[*tuple[Any, ...]]:
    query = select(*hotels.c["id", "name", "address"], cities.c.label).join(cities).where(hotels.c.reviews > 0)
    listed = connection.execute(query).all()
    return _pick("hotel", name, listed, [f"{row.id} ({row.address or row.label})" for row in listed])


def _pick(kind: str, wanted: str, rows: Any, descriptions: list[str]) -> Row[*tuple[Any, ...]]:
    """By id or by name. A hotel can be named 41, so a number that fits both is refused; id:41 and name:41 settle it."""
    how, _, value = wanted.partition(":") if wanted.startswith(("id:", "name:")) else ("", "", wanted)
    found = [
        (row, description)
        for row, description in zip(rows, descriptions, strict=True)
        if (how != "name" and str(row.id) == value) or (how != "id" and fold(row.name) == fold(value))
    ]
    if not found:
        where = "`staymatch status`" if kind == "source" else "`staymatch export scores`"
        raise NotFoundError(f"There is no {kind} '{wanted}'. {where} lists their names and ids.")
    if len(found) > 1:
        choices = "; ".join(f"id:{description}" for _, description in found)
        raise UserError(f"'{wanted}' fits {len(found)} {kind}s. Give one of these instead: {choices}.")
    row: Row[*tuple[Any, ...]] = found[0][0]
    return row
