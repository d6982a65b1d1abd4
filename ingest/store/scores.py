"""Scoring every hotel from the stored aggregates, and saving the aspects that go with the scores."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from sqlalchemy import Connection, Table, func, select

from ingest.progress import Advance
from ingest.scoring.ageing import WINDOW_MONTHS, Calendar
from ingest.scoring.estimate import estimate
from ingest.scoring.evidence import Evidence
from ingest.scoring.gathering import gather
from ingest.scoring.rows import score_rows, traveller_rows
from ingest.store.bulk import insert_rows, read_frame
from ingest.workers.pool import batched
from recommender.directory.aspects import AspectInfo
from recommender.domain.catalogue import Catalogue
from recommender.domain.months import UNDATED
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
    for table in (scores, traveller_scores, aspects):
        connection.execute(table.delete())
    query = select(hotels.c.id, hotels.c.city_id).where(hotels.c.reviews > 0).order_by(hotels.c.id)
    if not (listed := connection.execute(query).all()):
        return
    scored = [aspect for aspect in catalogue.aspects.values() if aspect.scored]
    evidence = load_evidence(connection, [hotel.id for hotel in listed], [aspect.id for aspect in scored], advance)
    estimates, city_ids = estimate(evidence, scored), [hotel.city_id for hotel in listed]
    insert_rows(connection, scores, score_rows(evidence, estimates, city_ids))
    insert_rows(connection, traveller_scores, traveller_rows(evidence, estimates))
    _save_aspects(connection, catalogue, evidence)


def load_evidence(connection: Connection, hotel_ids: list[int], aspect_ids: list[str], advance: Advance) -> Evidence:
    evidence, calendar = Evidence.empty(hotel_ids, aspect_ids), _calendar(connection, aspect_ids)
    for batch in batched(hotel_ids, HOTELS_AT_ONCE):
        gather(evidence, calendar, _read(connection, review_counts, batch), _read(connection, tallies, batch))
        advance(len(batch))
    return evidence


def _read(connection: Connection, table: Table, hotel_ids: Sequence[int]) -> "pd.DataFrame":
    of_hotels = table.c.hotel_id.between(min(hotel_ids), max(hotel_ids))
    return read_frame(connection, select(table).where(of_hotels).order_by(*table.primary_key))


def _calendar(connection: Connection, aspect_ids: list[str]) -> Calendar:
    last = connection.scalar(select(func.max(review_counts.c.month))) or UNDATED
    first = max(last - WINDOW_MONTHS, UNDATED) + 1
    calendar = Calendar(last, readable=np.zeros(WINDOW_MONTHS), verdicts=np.zeros((WINDOW_MONTHS, len(aspect_ids))))
    by_month = select(review_counts.c.month, func.sum(review_counts.c.readable).label("readable"))
    for row in connection.execute(by_month.where(review_counts.c.month >= first).group_by(review_counts.c.month)):
        calendar.readable[last - row.month] = row.readable
    by_aspect = (
        select(tallies.c.month, tallies.c.aspect, func.sum(tallies.c.praise - tallies.c.complaints).label("net"))
        .where(tallies.c.month >= first, tallies.c.aspect.in_(aspect_ids))
        .group_by(tallies.c.month, tallies.c.aspect)
    )
    for tally in connection.execute(by_aspect):
        calendar.verdicts[last - tally.month, aspect_ids.index(tally.aspect)] = tally.net
    return calendar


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
