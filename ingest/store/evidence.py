"""Each hotel's evidence, kept so that scoring a city need not go through all its aggregates again."""

import zlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from ingest.counting.columns import ReviewCounts, Tallies
from ingest.scoring.evidence import Evidence
from ingest.scoring.gathering import gather
from ingest.store.bulk import HOTELS_AT_ONCE, insert_rows, read_of_hotels
from ingest.workers.pool import batched
from recommender.storage.tables import hotel_evidence, hotels, review_counts, tallies

_QUICKEST = 1  # of zlib's levels


class _Kept(NamedTuple):
    hotel_id: int
    city_id: int
    evidence: bytes


def outdated_hotels(connection: Connection) -> set[int]:
    """Those with no evidence, or with that of another city."""
    differs = hotel_evidence.c.city_id.is_distinct_from(hotels.c.city_id)
    return set(connection.scalars(select(hotels.c.id).outerjoin(hotel_evidence).where(hotels.c.reviews > 0, differs)))


def renew_evidence(connection: Connection, hotel_ids: Collection[int], aspect_ids: Sequence[str]) -> set[int]:
    """Gives the cities that these hotels are in, or were."""
    city_ids: set[int] = set()
    for batch in batched(sorted(hotel_ids), HOTELS_AT_ONCE):
        of_batch = hotel_evidence.c.hotel_id.in_(batch)
        city_ids.update(connection.scalars(select(hotel_evidence.c.city_id).where(of_batch)))
        connection.execute(hotel_evidence.delete().where(of_batch))
        kept = _gathered(connection, batch, aspect_ids)
        insert_rows(connection, hotel_evidence, kept)
        city_ids.update(hotel.city_id for hotel in kept)
    return city_ids


def city_evidence(connection: Connection, city_id: int, aspect_ids: Sequence[str]) -> Evidence:
    query = select(hotel_evidence).where(hotel_evidence.c.city_id == city_id).order_by(hotel_evidence.c.hotel_id)
    kept = connection.execute(query).all()
    evidence = Evidence.empty([hotel.hotel_id for hotel in kept], aspect_ids)
    if kept:
        figures = b"".join(zlib.decompress(hotel.evidence) for hotel in kept)
        evidence.fill(np.frombuffer(figures, "<f8").reshape(len(kept), -1))
    return evidence


def _gathered(connection: Connection, hotel_ids: list[int], aspect_ids: Sequence[str]) -> list[_Kept]:
    query = select(*hotels.c["id", "city_id", "score_variance"]).where(hotels.c.id.in_(hotel_ids), hotels.c.reviews > 0)
    listed = connection.execute(query.order_by(hotels.c.id)).all()
    if not listed:
        return []
    evidence = Evidence.empty([hotel.id for hotel in listed], aspect_ids)
    evidence.history.score_variance[:, 0] = [hotel.score_variance or 0 for hotel in listed]
    counts = read_of_hotels(connection, review_counts, hotel_ids, ReviewCounts)
    gather(evidence, counts, read_of_hotels(connection, tallies, hotel_ids, Tallies))
    return [
        _Kept(hotel.id, hotel.city_id, zlib.compress(figures.tobytes(), _QUICKEST))
        for hotel, figures in zip(listed, evidence.flattened().astype("<f8"), strict=True)
    ]
