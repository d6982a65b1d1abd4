"""Scoring every hotel from the stored aggregates, and saving the aspects that go with the scores."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Table, select

from ingest.progress import Advance
from ingest.scoring.estimate import estimate
from ingest.scoring.evidence import Evidence
from ingest.scoring.gathering import gather
from ingest.scoring.rows import score_rows, traveller_rows
from ingest.store.bulk import insert_rows, read_frame
from ingest.workers.pool import batched
from recommender.directory.aspects import AspectInfo
from recommender.domain.catalogue import Catalogue
from recommender.storage.tables import (
    aspects,
    hotels,
    review_counts,
    scores,
    tallies,
    traveller_scores,
)

if TYPE_CHECKING:
    import pandas as pd

HOTELS_AT_ONCE = 250


def publish_scores(connection: Connection, catalogue: Catalogue, advance: Advance) -> None:
    """City by city, so that nothing outside a hotel's own city can move its scores."""
    for table in (scores, traveller_scores, aspects):
        connection.execute(table.delete())
    scored = [aspect for aspect in catalogue.aspects.values() if aspect.scored]
    evidence = load_evidence(connection, [aspect.id for aspect in scored], advance)
    for city in evidence.by_city():
        estimates = estimate(city, scored)
        insert_rows(connection, scores, score_rows(city, estimates))
        insert_rows(connection, traveller_scores, traveller_rows(city, estimates))
    if evidence.hotel_ids.size:
        _save_aspects(connection, catalogue, evidence)


def load_evidence(connection: Connection, aspect_ids: list[str], advance: Advance) -> Evidence:
    query = select(*hotels.c["id", "city_id", "score_variance"]).where(hotels.c.reviews > 0).order_by(hotels.c.id)
    listed = connection.execute(query).all()
    hotel_ids = [hotel.id for hotel in listed]
    evidence = Evidence.empty(hotel_ids, [hotel.city_id for hotel in listed], aspect_ids)
    evidence.history.score_variance[:, 0] = [hotel.score_variance or 0 for hotel in listed]
    for batch in batched(hotel_ids, HOTELS_AT_ONCE):
        gather(evidence, _read(connection, review_counts, batch), _read(connection, tallies, batch))
        advance(len(batch))
    return evidence


def _read(connection: Connection, table: Table, hotel_ids: Sequence[int]) -> "pd.DataFrame":
    of_hotels = table.c.hotel_id.between(min(hotel_ids), max(hotel_ids))
    return read_frame(connection, select(table).where(of_hotels).order_by(*table.primary_key))


def _save_aspects(connection: Connection, catalogue: Catalogue, evidence: Evidence) -> None:
    mentions = dict(zip(evidence.aspect_ids, evidence.everyone.counts.mentions.sum(axis=0).tolist(), strict=True))
    rows = [
        AspectInfo(
            id=aspect.id,
            label=aspect.label,
            better=aspect.better,
            optional=aspect.optional,
            discovered=aspect.discovered,
            merged_ids=[other.id for other in catalogue.aspects.values() if other.merge_into == aspect.id],
            mentions=mentions[aspect.id],
        )
        for aspect in catalogue.aspects.values()
        if aspect.scored
    ]
    connection.execute(aspects.insert(), [row._asdict() for row in rows])
