"""Attaching listed hotels to known ones, again whenever either side changes, so that either may come first."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ingest.hotels.cities import CityIndex
from ingest.hotels.descriptions import Description
from ingest.hotels.listings import Attachment, KnownHotels, ListingTally, attach
from ingest.store.bulk import update_rows
from ingest.store.former_hotels import hotels_marked
from ingest.store.hotel_records import Record, load_records
from ingest.store.known_hotels import StoredHotels
from ingest.workers.pool import batched
from recommender.storage.hotel_marks import name_key
from recommender.storage.tables import hotel_records

RECORDS_AT_ONCE = 5_000


class Unsettled(NamedTuple):
    """What may change an attachment."""

    source_ids: Collection[int]  # of listings
    hotel_ids: Collection[int]
    descriptions: Collection[Description]  # those that the hotels gained or lost


def attach_listings(connection: Connection, cities: CityIndex, known: StoredHotels, unsettled: Unsettled) -> set[int]:
    """Gives the hotels that gained or lost a listing."""
    if connection.scalar(select(hotel_records.c.id).where(hotel_records.c.is_listed).limit(1)) is None:
        return set()
    before = _open_to_change(connection, cities, unsettled)
    listed: dict[int, dict[int, Description]] = defaultdict(dict)
    settled: dict[int, int] = {}
    for batch in batched(sorted(before), RECORDS_AT_ONCE):
        records = load_records(connection, cities, hotel_records.c.id.in_(batch))
        settled |= _settled(connection, known, records)
        for key, record in records.items():
            listed[record.source_id][key] = record.description
    changed: dict[int, Attachment] = {}
    for source_id, descriptions in listed.items():
        hotels = KnownHotels(partial(known.matches, source_id=source_id), known.hotels)
        changed |= {key: now for key, now in attach(descriptions, hotels, settled).items() if now != before[key]}
    update_rows(connection, hotel_records, changed)
    return {hotel_id for key in changed for hotel_id in (before[key].hotel_id, changed[key].hotel_id) if hotel_id}


def listing_tally(connection: Connection, source_ids: Collection[int]) -> ListingTally:
    attached = func.count(hotel_records.c.hotel_id)
    counts = func.count(), attached, attached.filter(hotel_records.c.price > 0), func.count(hotel_records.c.doubted_id)
    query = select(*counts).where(hotel_records.c.is_listed, hotel_records.c.source_id.in_(source_ids))
    listed, matched, priced, doubtful = connection.execute(query).one()
    return ListingTally(matched=matched, priced=priced, kept=listed - matched - doubtful, doubtful=doubtful)


def _settled(connection: Connection, known: StoredHotels, records: Mapping[int, Record]) -> dict[int, int]:
    """The hotel of each record that the operator has settled, unless that hotel is gone."""
    marks = {key: record.description.marks for key, record in records.items()}
    hotel_of = hotels_marked(connection, marks.values())
    return {key: hotel_of[its] for key, its in marks.items() if its in hotel_of and known.fetch_hotel(hotel_of[its])}


def _open_to_change(connection: Connection, cities: CityIndex, unsettled: Unsettled) -> dict[int, Attachment]:
    """By record. A listed hotel in no known city could be any."""
    described = unsettled.descriptions
    anywhere = {city.id for city in cities.by_id.values() if described and not city.is_known}
    sought: dict[str, Collection[object]] = {
        "source_id": unsettled.source_ids,
        "hotel_id": unsettled.hotel_ids,
        "doubted_id": unsettled.hotel_ids,
        "city_id": {description.city.id for description in described} | anywhere,
        "name_key": {name_key(description.name) for description in described},
        "page_key": {description.page_key for description in described} - {None},
    }
    query = select(*hotel_records.c["id", "hotel_id", "doubted_id"]).where(hotel_records.c.is_listed)
    return {
        row.id: Attachment(row.hotel_id, row.doubted_id)
        for column, values in sought.items()
        for batch in batched(values, RECORDS_AT_ONCE)
        for row in connection.execute(query.where(hotel_records.c[column].in_(batch)))
    }
