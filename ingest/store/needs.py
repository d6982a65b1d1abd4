"""Saving the catalogue's needs, and what each hotel has or lacks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from sqlalchemy import Connection, func, select

from ingest.scoring.needs import NeedRow, Witness, need_row
from ingest.store.bulk import HOTELS_AT_ONCE, insert_rows
from ingest.store.facilities import listed_needs
from ingest.workers.pool import batched
from recommender.directory.needs import NeedInfo
from recommender.domain.needs import Need
from recommender.storage.tables import hotel_needs, need_mentions, needs, review_counts, reviews
from recommender.storage.witnesses import witnesses


def save_needs(connection: Connection, catalogued: Mapping[str, Need]) -> None:
    """Only once reviews are read for them, so that a database from before needs offers none."""
    connection.execute(needs.delete())
    for place, need in enumerate(need for need in catalogued.values() if not need.hidden):
        info = NeedInfo(need.id, need.label, need.group, need.confirm, list(need.words), list(need.former_ids))
        connection.execute(needs.insert().values(place=place, **vars(info)))


def judge_needs(connection: Connection, catalogued: Mapping[str, Need], hotel_ids: Collection[int]) -> None:
    for batch in batched(sorted(hotel_ids), HOTELS_AT_ONCE):
        connection.execute(hotel_needs.delete().where(hotel_needs.c.hotel_id.in_(batch)))
        insert_rows(connection, hotel_needs, list(_rows(connection, catalogued, batch)))


def _rows(connection: Connection, catalogued: Mapping[str, Need], hotel_ids: list[int]) -> Iterator[NeedRow]:
    said = witnesses(need_mentions.c.hotel_id.in_(hotel_ids))
    query = select(*said.c["hotel_id", "need", "has", "verdict"], *reviews.c["month", "date"])
    found = defaultdict(list)
    for hotel_id, need_id, has, verdict, month, date in connection.execute(
        query.join_from(said, reviews, reviews.c.id == said.c.review_id)
    ).all():
        found[hotel_id, need_id].append(Witness(has, verdict, month, date))
    guests, listed = _guests_who_wrote(connection, hotel_ids), listed_needs(connection, hotel_ids)
    for key in sorted({*found, *listed}):
        hotel_id, need_id = key
        yield need_row(hotel_id, catalogued[need_id], found[key], guests.get(hotel_id, 0), listed.get(key))


def _guests_who_wrote(connection: Connection, hotel_ids: list[int]) -> dict[int, int]:
    query = select(review_counts.c.hotel_id, func.sum(review_counts.c.readable).label("guests"))
    rows = connection.execute(query.where(review_counts.c.hotel_id.in_(hotel_ids)).group_by(review_counts.c.hotel_id))
    return {row.hotel_id: row.guests for row in rows}
